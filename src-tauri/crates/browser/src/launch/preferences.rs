//! What a profile is told before each start, whatever an earlier run or a person left in it.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use jiff::Timestamp;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;
use waymark_protocol::Certificate;

const OFF: &[&str] = &[
    // A certificate warning has no way past it, by link or by keys.
    "ssl.error_override_allowed",
    // A site that speaks only HTTP opens without a warning.
    "https_first_balanced_mode_enabled",
    "https_only_mode_enabled",
    // No offers to save or translate, whose bubbles would cover the page and take its keys.
    "credentials_enable_service",
    "profile.password_manager_leak_detection",
    "autofill.profile_enabled",
    "autofill.credit_card_enabled",
    "translate.enabled",
];

pub(super) fn write(profile: &Path, trusted: &[Certificate]) -> io::Result<()> {
    let folder = profile.join("Default");
    fs::create_dir_all(&folder)?;
    // Chromium, too, starts afresh from a file that it cannot parse.
    let mut preferences = match fs::read(folder.join("Preferences")) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        saved => serde_json::from_slice(&saved.unwrap_or_default()).unwrap_or_default(),
    };
    for name in OFF {
        *entry(&mut preferences, name) = false.into();
    }
    // Not `--ignore-certificate-errors-spki-list`, which passes any server that appends the certificate to its own.
    let authorities = trusted.iter().filter(|certificate| certificate.is_authority);
    *entry(&mut preferences, "certificates.ca_certificates") = authorities.map(|it| it.der.as_str()).collect();
    *entry(&mut preferences, "profile.content_settings.exceptions.ssl_cert_decisions") = exceptions(trusted);
    write_whole(&folder, "Preferences", &preferences)
}

pub(super) fn write_whole(folder: &Path, name: &str, content: &Value) -> io::Result<()> {
    let mut file = NamedTempFile::new_in(folder)?;
    file.write_all(content.to_string().as_bytes())?;
    file.persist(folder.join(name))?;
    Ok(())
}

/// For each host, the very certificates that it may present, as Chromium notes those that a person has accepted.
fn exceptions(trusted: &[Certificate]) -> Value {
    const AUTHORITY_INVALID: i32 = -202;
    const COMMON_NAME_INVALID: i32 = -200;
    const SECONDS_FROM_1601_TO_1970: i64 = 11_644_473_600;

    let mut exceptions = json!({});
    let current = trusted.iter().filter(|certificate| certificate.expires > Timestamp::now().as_second());
    for Certificate { der, hosts, is_authority, expires, .. } in current {
        let Ok(der) = BASE64_STANDARD.decode(der) else { continue };
        // An authority is its own issuer in the chain, and fails only where it has no more than a common name.
        let (error, chain) =
            if *is_authority { (COMMON_NAME_INVALID, der.repeat(2)) } else { (AUTHORITY_INVALID, der) };
        let fingerprint = BASE64_STANDARD.encode(Sha256::digest(chain));
        let until = expires.saturating_add(SECONDS_FROM_1601_TO_1970).saturating_mul(1_000_000);
        for host in hosts {
            // It is filed under port 443, and holds for every port.
            let setting = &mut exceptions[format!("https://{}:443,*", host.replace("*.", "[*.]"))]["setting"];
            setting["version"] = 1.into();
            setting["decision_expiration_time"] = until.to_string().into();
            setting["cert_exceptions_map"][format!("{error}{fingerprint}")] = 1.into();
        }
    }
    exceptions
}

fn entry<'a>(preferences: &'a mut Value, name: &str) -> &'a mut Value {
    name.split('.').fold(preferences, |parent, key| {
        if !parent.is_object() {
            *parent = json!({});
        }
        &mut parent[key]
    })
}
