"""The file of keys that may log in."""

import re

import pytest

from flowertui.hosting.server.keys import AuthorizedKeys
from tests.support.servers import LOOPBACK, new_key


@pytest.mark.parametrize("mark", ["\ufeff", "\u200b", "\u2022", "\xa0"])
@pytest.mark.parametrize("bar", ["# ", 'from="127.0.0.2" ', 'expiry-time="20200101" '])
def test_a_stray_mark_does_not_lift_the_bar_on_a_key(home, key, mark, bar):
    barred, listed = new_key(), home / "friends"
    lines = "\u200b", key.export_public_key().decode(), mark, bar
    listed.write_bytes("".join(lines).encode() + barred.export_public_key())
    keys = AuthorizedKeys(listed)
    assert keys.allows(key.convert_to_public(), LOOPBACK)
    assert not keys.allows(barred.convert_to_public(), LOOPBACK)


def line_of(key, comment="rose@laptop"):
    return f"{key.export_public_key().decode().strip()} {comment}".strip()


def as_puttygen_saves(key, comment='"eddsa-key-20261229"'):
    begin, *rest = key.export_public_key("rfc4716").decode().splitlines()
    return "\r\n".join([begin, f"Comment: {comment}", *rest])


@pytest.fixture
def listed(home, caplog):
    """Fill in a list with the keys a and b. Returns which of them get in, and the warnings."""

    def listed(template):
        keys = {"a": new_key(), "b": new_key()}
        forms = {}
        for name, key in keys.items():
            forms[name] = line_of(key)
            forms[f"bare_{name}"] = line_of(key, "")
            forms[f"putty_{name}"] = as_puttygen_saves(key)
        certificate = keys["b"].generate_user_certificate(keys["a"], "rose")
        text = template.format(
            **forms,
            accented_a=as_puttygen_saves(keys["a"], '"Zoë\\\r\n at home"'),
            indented_a=as_puttygen_saves(keys["a"]).replace("\n", "\n    "),
            barred_a=as_puttygen_saves(keys["a"]).replace("\nAAAA", "\n#AAAA"),
            unended_a=as_puttygen_saves(keys["a"]).rpartition("\r\n")[0],
            pem_a=keys["a"].export_public_key("pkcs8-pem").decode(),
            private_a=keys["a"].export_private_key().decode(),
            wrapped_a=f"{forms['a'][:40]}\n{forms['a'][40:]}",
            certificate_a=certificate.export_certificate().decode(),
        )
        (home / "friends").write_bytes(f"{line_of(new_key())}\n{text}".encode())
        allowed = AuthorizedKeys(home / "friends")
        names = [
            name for name, key in keys.items() if allowed.allows(key.convert_to_public(), LOOPBACK)
        ]
        return "".join(names), [message.partition("friends: ")[2] for message in caplog.messages]

    return listed


@pytest.mark.parametrize(
    "template",
    [
        "{putty_a}\r\n{b}",
        "{putty_a}\r\n{putty_b}\r\n",
        "{putty_a}{putty_b}",
        "{putty_a}{b}",
        "{accented_a}\n{b}",
        "  {indented_a}\n{b}",
        "{pem_a}{b}",
        "{bare_a}\xa0rose\n\ufeff{b}",
        'from="127.0.0.1,::1" {a}\nFROM="127.0.*,fe80::*,!10.0.0.0/8",no-pty {b}',
    ],
)
def test_keys_are_read_as_people_save_them(listed, template):
    assert listed(template) == ("ab", [])


@pytest.mark.parametrize(
    ("template", "admitted", "warning"),
    [
        ("{a}{b}", "a", "line 2 has two keys"),
        ("{a} {b}", "a", "line 2 has two keys"),
        ('{a}from="10.0.0.1" {b}', "a", "line 2 has two keys"),
        ("{bare_a}{b}", "", "line 2 has two keys"),
        ("{a}{putty_b}", "a", "line 2 has two keys"),
        ('from="localhost" {a}\n{b}', "b", "line 2 has 'localhost' in from=.*127.0.0.1"),
        ('no-pty,from="*.example.org" {a}', "", "line 2 has '.+example.org' in from="),
        ('from="10.0.0.1, 127.0.0.1" {a}', "", "line 2 has ' 127.0.0.1' in from="),
        ('from="127.0.0" {a}', "", "line 2 has '127.0.0' in from="),
        ('from="127.0.0.1/8" {a}', "", "line 2 has '127.0.0.1/8' in from="),
        ("from=“127.0.0.1” {a}", "", "line 2 .*straight quotes"),
        ("{private_a}{b}", "b", "line 2 begins a private key"),
        ("PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n{b}", "b", "line 2 .*private key"),
        ("{wrapped_a}\n{b}", "b", "line 2 is not a public key.*one unbroken line"),
        ("{certificate_a}", "", "line 2 is for certificates"),
        ("cert-authority {a}", "", "line 2 is for certificates"),
        ("{barred_a}", "", "line 2 is not a public key"),
        ("# {putty_a}", "", "line 3 is not a public key"),
        ('from="10.0.0.1" {putty_a}', "", "line 2 is not a public key"),
        ("{unended_a}\n{putty_b}", "b", "line 2 is not a public key"),
        ("{putty_a}\nrose", "a", "line 6 is not a public key"),
    ],
)
def test_a_line_that_cannot_work_gets_one_warning_with_the_cure(
    listed, template, admitted, warning
):
    names, (said,) = listed(template)
    assert names == admitted
    assert re.match(warning, said), said
