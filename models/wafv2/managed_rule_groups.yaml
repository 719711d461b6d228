# AWS's managed rule groups. The setting wafv2:ManagedRuleGroups takes entries of the same form.
#   Rules: each rule's action.   Labels: below awswaf:managed:VENDOR:NAMESPACE.
#   Versions: the last is the default.   Advanced: an intelligent threat group, which uses tokens.
#   Needs: the members of ManagedRuleGroupConfigs of which one must be given.

- VendorName: AWS
  Name: AWSManagedRulesCommonRuleSet
  Description: General protection for web applications.
  Capacity: 700
  Namespace: core-rule-set
  Versions: [Version_1.4, Version_1.5, Version_1.6, Version_1.7]
  Rules: {
    NoUserAgent_HEADER: Block, UserAgent_BadBots_HEADER: Block,
    SizeRestrictions_QUERYSTRING: Block, SizeRestrictions_Cookie_HEADER: Block,
    SizeRestrictions_BODY: Block, SizeRestrictions_URIPATH: Block, EC2MetaDataSSRF_BODY: Block,
    EC2MetaDataSSRF_COOKIE: Block, EC2MetaDataSSRF_URIPATH: Block,
    EC2MetaDataSSRF_QUERYARGUMENTS: Block, GenericLFI_QUERYARGUMENTS: Block,
    GenericLFI_URIPATH: Block, GenericLFI_BODY: Block, RestrictedExtensions_URIPATH: Block,
    RestrictedExtensions_QUERYARGUMENTS: Block, GenericRFI_QUERYARGUMENTS: Block,
    GenericRFI_BODY: Block, GenericRFI_URIPATH: Block, CrossSiteScripting_COOKIE: Block,
    CrossSiteScripting_QUERYARGUMENTS: Block, CrossSiteScripting_BODY: Block,
    CrossSiteScripting_URIPATH: Block}
  Labels: [
    NoUserAgent_Header, BadBots_Header, SizeRestrictions_QueryString,
    SizeRestrictions_Cookie_Header, SizeRestrictions_Body, SizeRestrictions_URIPath,
    EC2MetaDataSSRF_Body, EC2MetaDataSSRF_Cookie, EC2MetaDataSSRF_URIPath,
    EC2MetaDataSSRF_QueryArguments, GenericLFI_QueryArguments, GenericLFI_URIPath,
    GenericLFI_Body, RestrictedExtensions_URIPath, RestrictedExtensions_QueryArguments,
    GenericRFI_QueryArguments, GenericRFI_Body, GenericRFI_URIPath, CrossSiteScripting_Cookie,
    CrossSiteScripting_QueryArguments, CrossSiteScripting_Body, CrossSiteScripting_URIPath]

- VendorName: AWS
  Name: AWSManagedRulesAdminProtectionRuleSet
  Description: Blocks outside access to administration pages.
  Capacity: 100
  Namespace: admin-protection
  Versions: [Version_1.0, Version_1.1]
  Rules: {
    AdminProtection_URIPATH: Block}
  Labels: [
    AdminProtection_URIPath]

- VendorName: AWS
  Name: AWSManagedRulesKnownBadInputsRuleSet
  Description: Blocks request patterns known from exploits.
  Capacity: 200
  Namespace: known-bad-inputs
  Versions: [Version_1.15, Version_1.16, Version_1.17]
  Rules: {
    JavaDeserializationRCE_HEADER: Block, JavaDeserializationRCE_BODY: Block,
    JavaDeserializationRCE_URIPATH: Block, JavaDeserializationRCE_QUERYSTRING: Block,
    Host_localhost_HEADER: Block, PROPFIND_METHOD: Block, ExploitablePaths_URIPATH: Block,
    Log4JRCE_HEADER: Block, Log4JRCE_QUERYSTRING: Block, Log4JRCE_BODY: Block,
    Log4JRCE_URIPATH: Block}
  Labels: [
    JavaDeserializationRCE_Header, JavaDeserializationRCE_Body, JavaDeserializationRCE_URIPath,
    JavaDeserializationRCE_QueryString, Host_Localhost_Header, Propfind_Method,
    ExploitablePaths_URIPath, Log4JRCE_Header, Log4JRCE_QueryString, Log4JRCE_Body,
    Log4JRCE_URIPath]

- VendorName: AWS
  Name: AWSManagedRulesSQLiRuleSet
  Description: Blocks SQL injection.
  Capacity: 200
  Namespace: sql-database
  Versions: [Version_1.0, Version_1.1, Version_2.0]
  Rules: {
    SQLi_QUERYARGUMENTS: Block, SQLiExtendedPatterns_QUERYARGUMENTS: Block, SQLi_BODY: Block,
    SQLiExtendedPatterns_BODY: Block, SQLi_COOKIE: Block}
  Labels: [
    SQLi_QueryArguments, SQLiExtendedPatterns_QueryArguments, SQLi_Body,
    SQLiExtendedPatterns_Body, SQLi_Cookie]

- VendorName: AWS
  Name: AWSManagedRulesLinuxRuleSet
  Description: Blocks local file inclusion on Linux.
  Capacity: 200
  Namespace: linux-os
  Versions: [Version_2.0, Version_2.1]
  Rules: {
    LFI_URIPATH: Block, LFI_QUERYSTRING: Block, LFI_HEADER: Block}
  Labels: [
    LFI_URIPath, LFI_QueryString, LFI_Header]

- VendorName: AWS
  Name: AWSManagedRulesUnixRuleSet
  Description: Blocks shell injection on POSIX systems.
  Capacity: 100
  Namespace: posix-os
  Versions: [Version_1.0, Version_2.0]
  Rules: {
    UNIXShellCommandsVariables_QUERYARGUMENTS: Block, UNIXShellCommandsVariables_BODY: Block}
  Labels: [
    UNIXShellCommandsVariables_QUERYARGUMENTS, UNIXShellCommandsVariables_BODY]

- VendorName: AWS
  Name: AWSManagedRulesWindowsRuleSet
  Description: Blocks shell and PowerShell injection on Windows.
  Capacity: 200
  Namespace: windows-os
  Versions: [Version_1.0, Version_2.0]
  Rules: {
    WindowsShellCommands_COOKIE: Block, WindowsShellCommands_QUERYARGUMENTS: Block,
    WindowsShellCommands_BODY: Block, PowerShellCommands_COOKIE: Block,
    PowerShellCommands_QUERYARGUMENTS: Block, PowerShellCommands_BODY: Block}
  Labels: [
    WindowsShellCommands_Cookie, WindowsShellCommands_QueryArguments, WindowsShellCommands_Body,
    PowerShellCommands_Cookie, PowerShellCommands_QueryArguments, PowerShellCommands_Body]

- VendorName: AWS
  Name: AWSManagedRulesPHPRuleSet
  Description: Blocks the injection of unsafe PHP functions.
  Capacity: 100
  Namespace: php-app
  Versions: [Version_1.0, Version_2.0]
  Rules: {
    PHPHighRiskMethodsVariables_HEADER: Block, PHPHighRiskMethodsVariables_QUERYSTRING: Block,
    PHPHighRiskMethodsVariables_BODY: Block}
  Labels: [
    PHPHighRiskMethodsVariables_Header, PHPHighRiskMethodsVariables_QueryString,
    PHPHighRiskMethodsVariables_Body]

- VendorName: AWS
  Name: AWSManagedRulesWordPressRuleSet
  Description: Blocks exploits of WordPress sites.
  Capacity: 100
  Namespace: wordpress-app
  Versions: [Version_1.0, Version_1.1]
  Rules: {
    WordPressExploitableCommands_QUERYSTRING: Block, WordPressExploitablePaths_URIPATH: Block}
  Labels: [
    WordPressExploitableCommands_QUERYSTRING, WordPressExploitablePaths_URIPATH]

- VendorName: AWS
  Name: AWSManagedRulesAmazonIpReputationList
  Description: Blocks addresses that Amazon links to bots and attacks.
  Capacity: 25
  Namespace: amazon-ip-list
  Rules: {
    AWSManagedIPReputationList: Block, AWSManagedReconnaissanceList: Block,
    AWSManagedIPDDoSList: Count}
  Labels: [
    AWSManagedIPReputationList, AWSManagedReconnaissanceList, AWSManagedIPDDoSList]

- VendorName: AWS
  Name: AWSManagedRulesAnonymousIpList
  Description: Blocks VPNs, proxies, Tor nodes and hosting providers.
  Capacity: 50
  Namespace: anonymous-ip-list
  Rules: {
    AnonymousIPList: Block, HostingProviderIPList: Block}
  Labels: [
    AnonymousIPList, HostingProviderIPList]

- VendorName: AWS
  Name: AWSManagedRulesBotControlRuleSet
  Description: Labels and blocks automated clients.
  Capacity: 50
  Namespace: bot-control
  Advanced: true
  Versions: [Version_1.0]
  Rules: {
    CategoryAdvertising: Block, CategoryArchiver: Block, CategoryContentFetcher: Block,
    CategoryEmailClient: Block, CategoryHttpLibrary: Block, CategoryLinkChecker: Block,
    CategoryMiscellaneous: Block, CategoryMonitoring: Block, CategoryScrapingFramework: Block,
    CategorySearchEngine: Block, CategorySecurity: Block, CategorySeo: Block,
    CategorySocialMedia: Block, CategoryAI: Block, SignalAutomatedBrowser: Block,
    SignalKnownBotDataCenter: Block, SignalNonBrowserUserAgent: Block,
    TGT_VolumetricIpTokenAbsent: Challenge, TGT_VolumetricSession: Captcha,
    TGT_SignalAutomatedBrowser: Captcha, TGT_SignalBrowserInconsistency: Captcha}
  Labels: [
    "bot:verified", "bot:category:advertising", "bot:category:archiver",
    "bot:category:content_fetcher", "bot:category:email_client", "bot:category:http_library",
    "bot:category:link_checker", "bot:category:miscellaneous", "bot:category:monitoring",
    "bot:category:scraping_framework", "bot:category:search_engine", "bot:category:security",
    "bot:category:seo", "bot:category:social_media", "bot:category:ai",
    "signal:automated_browser", "signal:known_bot_data_center", "signal:non_browser_user_agent"]

- VendorName: AWS
  Name: AWSManagedRulesATPRuleSet
  Description: Guards a login page against account takeover.
  Capacity: 50
  Namespace: atp
  Advanced: true
  Needs: [AWSManagedRulesATPRuleSet, LoginPath]
  Versions: [Version_1.0]
  Rules: {
    UnsupportedCognitoIDP: Block, VolumetricIpHigh: Block, VolumetricSession: Block,
    AttributeCompromisedCredentials: Block, AttributeUsernameTraversal: Block,
    AttributePasswordTraversal: Block, AttributeLongSession: Block, TokenRejected: Block,
    SignalMissingCredential: Block, VolumetricIpFailedLoginResponseHigh: Block,
    VolumetricSessionFailedLoginResponseHigh: Block}
  Labels: [
    "unsupported:cognito_idp", "aggregate:volumetric:ip:high", "aggregate:volumetric:session",
    "aggregate:attribute:compromised_credentials", "aggregate:attribute:username_traversal",
    "aggregate:attribute:password_traversal", "aggregate:attribute:long_session",
    "signal:missing_credential", "signal:credential_compromised"]

- VendorName: AWS
  Name: AWSManagedRulesACFPRuleSet
  Description: Guards a sign-up page against fraudulent accounts.
  Capacity: 50
  Namespace: acfp
  Advanced: true
  Needs: [AWSManagedRulesACFPRuleSet]
  Versions: [Version_1.0]
  Rules: {
    UnsupportedCognitoIDP: Block, AllRequests: Challenge, RiskScoreHigh: Block,
    SignalCredentialCompromised: Block, SignalClientHumanInteractivityAbsentLow: Captcha,
    AutomatedBrowser: Block, BrowserInconsistency: Captcha, VolumetricIpHigh: Captcha,
    VolumetricSessionHigh: Block, AttributeUsernameTraversalHigh: Block,
    VolumetricPhoneNumberHigh: Block, VolumetricAddressHigh: Block}
  Labels: [
    "unsupported:cognito_idp", "risk_score:high", "signal:credential_compromised",
    "signal:automated_browser", "signal:browser_inconsistency"]

- VendorName: AWS
  Name: AWSManagedRulesAntiDDoSRuleSet
  Description: Challenges and blocks requests during a DDoS event.
  Capacity: 50
  Namespace: anti-ddos
  Advanced: true
  Needs: [AWSManagedRulesAntiDDoSRuleSet]
  Versions: [Version_1.0]
  Rules: {
    ChallengeAllDuringEvent: Challenge, ChallengeDDoSRequests: Challenge, DDoSRequests: Block}
  Labels: [
    event-detected, ddos-request, challengeable-request, low-suspicion-ddos-request,
    medium-suspicion-ddos-request, high-suspicion-ddos-request]
