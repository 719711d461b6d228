import base64
import hmac

from support.errors import refused
from support.iam import allow, pluck
from support.server import ACCOUNT

PASSWORD = "Correct-horse-1"


def test_login_profile(iam, ann):
    with refused("PasswordPolicyViolation", "at least three of"):
        iam.create_login_profile(**ann, Password="onlylowercase")
    iam.create_login_profile(**ann, Password=PASSWORD)
    with refused("EntityAlreadyExists"):
        iam.create_login_profile(**ann, Password=PASSWORD)
    iam.update_login_profile(**ann, PasswordResetRequired=True)
    assert iam.get_login_profile(**ann)["LoginProfile"]["PasswordResetRequired"] is True
    iam.delete_login_profile(**ann)
    with refused("NoSuchEntity", "Login Profile for User ann cannot be found."):
        iam.get_login_profile(**ann)


def test_the_password_policy_is_replaced_whole(iam):
    iam.update_account_password_policy(MaxPasswordAge=30, RequireSymbols=True)
    assert iam.get_account_password_policy()["PasswordPolicy"]["ExpirePasswords"] is True
    iam.update_account_password_policy(RequireNumbers=True)
    policy = iam.get_account_password_policy()["PasswordPolicy"]
    assert {name: value for name, value in policy.items() if value} == {
        "MinimumPasswordLength": 6,
        "RequireNumbers": True,
    }
    iam.delete_account_password_policy()
    with refused("NoSuchEntity", f"The Password Policy with domain name {ACCOUNT}"):
        iam.get_account_password_policy()


def test_the_password_policy_is_enforced(iam, ann):
    iam.update_account_password_policy(
        MinimumPasswordLength=10, RequireNumbers=True, PasswordReusePrevention=2
    )
    with refused("PasswordPolicyViolation", "length of 10, Password should have at least one num"):
        iam.create_login_profile(**ann, Password="short")
    iam.create_login_profile(**ann, Password="password-1")
    iam.update_login_profile(**ann, Password="password-2")
    with refused("PasswordPolicyViolation", "previous password"):
        iam.update_login_profile(**ann, Password="password-1")
    iam.update_login_profile(**ann, Password="password-3")
    iam.update_login_profile(**ann, Password="password-1")


def test_a_user_changes_its_own_password(aws, iam, ann):
    iam.create_login_profile(**ann, Password=PASSWORD, PasswordResetRequired=True)
    iam.put_user_policy(**ann, PolicyName="own", PolicyDocument=allow("iam:*"))
    as_ann = aws.client("iam", credentials=iam.create_access_key(**ann)["AccessKey"])
    with refused("AccessDenied", "old password was incorrect"):
        as_ann.change_password(OldPassword="wrong", NewPassword=PASSWORD + "2")
    as_ann.change_password(OldPassword=PASSWORD, NewPassword=PASSWORD + "2")
    assert as_ann.get_login_profile()["LoginProfile"]["PasswordResetRequired"] is False


def codes_at(seed, instant):
    """The two codes that an authenticator shows from that instant on (RFC 6238)."""
    codes = {}
    for place in (1, 2):
        step = int(instant.timestamp()) // 30 + place - 1
        digest = hmac.digest(base64.b32decode(seed), step.to_bytes(8), "sha1")
        number = int.from_bytes(digest[digest[-1] & 15 :][:4]) & 0x7FFFFFFF
        codes[f"AuthenticationCode{place}"] = f"{number % 10**6:06}"
    return codes


def test_a_virtual_device_needs_its_real_codes(aws, iam, ann):
    created = iam.create_virtual_mfa_device(VirtualMFADeviceName="phone")["VirtualMFADevice"]
    device = {"SerialNumber": f"arn:aws:iam::{ACCOUNT}:mfa/phone"}
    codes = codes_at(created["Base32StringSeed"], iam.get_user(**ann)["User"]["CreateDate"])
    with refused("InvalidAuthenticationCode", status=403):
        iam.enable_mfa_device(**ann, **device, **dict.fromkeys(codes, "000000"))
    iam.enable_mfa_device(**ann, **device, **codes)
    iam.resync_mfa_device(**ann, **device, **codes)
    aws.advance("1h")
    with refused("InvalidAuthenticationCode"):
        iam.resync_mfa_device(**ann, **device, **codes)

    assert iam.get_mfa_device(**device)["UserName"] == "ann"
    [listed] = iam.list_virtual_mfa_devices(AssignmentStatus="Assigned")["VirtualMFADevices"]
    assert listed["User"]["UserName"] == "ann"
    assert "Base32StringSeed" not in listed
    with refused("DeleteConflict", "Must deactivate first"):
        iam.delete_virtual_mfa_device(**device)
    iam.deactivate_mfa_device(**ann, **device)
    assert iam.list_virtual_mfa_devices(AssignmentStatus="Assigned")["VirtualMFADevices"] == []
    with refused("EntityAlreadyExists"):
        iam.create_virtual_mfa_device(VirtualMFADeviceName="phone")
    iam.delete_virtual_mfa_device(**device)
    assert iam.list_virtual_mfa_devices()["VirtualMFADevices"] == []


def test_a_hardware_device_is_taken_on_trust(iam, ann):
    device = {**ann, "SerialNumber": "GAHT12345678"}
    iam.enable_mfa_device(**device, AuthenticationCode1="123456", AuthenticationCode2="654321")
    assert pluck(iam.list_mfa_devices(**ann)["MFADevices"], "SerialNumber") == ["GAHT12345678"]
    assert iam.list_virtual_mfa_devices()["VirtualMFADevices"] == []
    with refused("DeleteConflict", "must delete MFA device first"):
        iam.delete_user(**ann)
    iam.deactivate_mfa_device(**device)
    assert iam.list_mfa_devices(**ann)["MFADevices"] == []
