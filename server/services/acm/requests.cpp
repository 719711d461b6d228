// Requested certificates, from the request to their issue.

#include <algorithm>

#include "base/encoding.hpp"
#include "base/x509.hpp"
#include "services/acm/acm.hpp"

namespace squall::acm {
namespace {

constexpr Millis validity = 395 * one_day;

// Validation that happens outside squall is believed after this long. The wait lets a zone that is
// being created beside the certificate get there first.
constexpr Millis outside_validation_time = 30 * one_second;

std::string without_wildcard(Text domain) {
  return lower(domain.starts_with("*.") ? domain.substr(2) : domain);
}

// A domain and its wildcard share one record, which is the same for all of an account's requests.
Value validation_record(const Call& call, Text domain) {
  const std::string base = without_wildcard(domain);
  const std::string digest = hex_encode(sha256(concat(call.scope.account, '/', base)));
  return object({{"Name", concat('_', digest.substr(0, 32), '.', base, '.')},
                 {"Type", "CNAME"},
                 {"Value", concat('_', digest.substr(32), ".acm-validations.aws.")}});
}

Value domain_validation(const Call& call, const Value& domain, const Value& method) {
  Value validation = object({{"DomainName", domain},
                             {"ValidationDomain", domain},
                             {"ValidationStatus", "PENDING_VALIDATION"},
                             {"ValidationMethod", method}});
  if (method == "DNS") return validation.set("ResourceRecord", validation_record(call, domain));
  for (const Value& option : call.input["DomainValidationOptions"]) {
    if (option["DomainName"] != domain) continue;
    if (!concat('.', domain).ends_with(concat('.', option["ValidationDomain"]))) {
      throw ApiError("InvalidDomainValidationOptionsException",
                     concat("Validation domain ", option["ValidationDomain"], " is not ", domain,
                            " or a superdomain of it"));
    }
    validation.set("ValidationDomain", option["ValidationDomain"]);
  }
  for (const char* user : {"admin", "administrator", "hostmaster", "postmaster", "webmaster"}) {
    validation.edit("ValidationEmails")
        .push(concat(user, '@', without_wildcard(validation["ValidationDomain"])));
  }
  return validation;
}

Value request_certificate(Call& call) {
  const Value& input = call.input;
  const Value& domain = input["DomainName"];
  if (domain.size() > 64) {
    throw ApiError("InvalidParameterException",
                   "The first domain name can be no longer than 64 characters.");
  }
  Value names = list({domain});
  for (const Value& name : input["SubjectAlternativeNames"]) {
    if (!names.contains(name)) names.push(name);
  }
  const bool is_private = input.has("CertificateAuthorityArn");
  Record certificate = new_certificate(call, domain);
  const Value options =
      object({{"CertificateTransparencyLoggingPreference", "ENABLED"}, {"Export", "DISABLED"}});
  certificate.data.update(input.pick({"CertificateAuthorityArn", "ManagedBy"}))
      .update(object({{"DomainName", domain},
                      {"SubjectAlternativeNames", names},
                      {"Subject", concat("CN=", domain)},
                      {"Issuer", "Amazon"},
                      {"Type", is_private ? "PRIVATE" : "AMAZON_ISSUED"},
                      {"KeyAlgorithm", input["KeyAlgorithm"].value_or("RSA_2048")},
                      {"Options", merged(options, input["Options"].value_or(object()))}}));
  const bool elliptic = certificate["KeyAlgorithm"].str().starts_with("EC");
  certificate.data.set("SignatureAlgorithm", elliptic ? "SHA256WITHECDSA" : "SHA256WITHRSA");
  for (const Value& name : is_private ? list() : names) {
    certificate.data.edit("DomainValidationOptions")
        .push(domain_validation(call, name, input["ValidationMethod"].value_or("EMAIL")));
  }
  return object({{"CertificateArn", call.start(certificate, "create").arn}});
}

bool is_domain_validated(const Call& call, const Record& certificate, const Value& validation) {
  const Value& wanted = validation["ResourceRecord"];
  bool zone_is_emulated = false;
  for (const Record& zone : call.list(resource_type("route53:HostedZone"))) {
    if (zone["Config"]["PrivateZone"].is_true() ||
        !wanted["Name"].str().ends_with(concat('.', zone["Name"]))) {
      continue;
    }
    zone_is_emulated = true;
    const Record* set = call.find(resource_type("route53:RecordSet"),
                                  concat(zone.id, '/', wanted["Name"], "/CNAME"));
    if (set == nullptr) continue;
    const std::string value = lower((*set)["ResourceRecords"].at(0)["Value"]);
    if (wanted["Value"] == value || wanted["Value"] == value + '.') return true;
  }
  return !zone_is_emulated && !call.is_strict() &&
         call.now() >= from_timestamp(certificate["CreatedAt"]) + outside_validation_time;
}

const Operations request_operations{"acm", {{"RequestCertificate", request_certificate}}};

}  // namespace

bool has_passed_validation(const Call& call, const Record& certificate) {
  return certificate.progress.event == "create" && !certificate.progress.scripted &&
         std::ranges::all_of(certificate["DomainValidationOptions"], [&](const Value& validation) {
           return is_domain_validated(call, certificate, validation);
         });
}

void issue(const Call& call, Record& certificate) {
  std::vector<std::string> names;
  for (const Value& name : certificate["SubjectAlternativeNames"]) names.push_back(name.str());
  const Millis from = call.now() - call.now() % one_day;
  const Millis until = from + validity - one_second;
  const std::string body = self_signed_certificate(names, from, until, certificate.arn);
  certificate.data.update(object({
      {"body", body},
      {"chain", self_signed_certificate({"ca.squall.invalid"}, from, until, "authority")},
      {"Serial", parse_certificates(body).at(0).serial},
      {"IssuedAt", call.timestamp()},
      {"NotBefore", to_timestamp(from)},
      {"NotAfter", to_timestamp(until)},
      {"KeyUsages", list({object({{"Name", "DIGITAL_SIGNATURE"}})})},
      {"ExtendedKeyUsages",
       list({object({{"Name", "TLS_WEB_SERVER_AUTHENTICATION"}, {"OID", "1.3.6.1.5.5.7.3.1"}})})},
  }));
}

}  // namespace squall::acm
