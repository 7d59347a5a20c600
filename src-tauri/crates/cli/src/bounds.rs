//! The flags that say what a run may reach and do. Doc comments are their help.

use clap::ValueEnum;
use waymark_protocol::{Approve, Bounds, SecretGrant};

#[derive(clap::Args)]
pub struct BoundsArgs {
    /// Reach only this host, such as example.com or *.example.com; may be given several times
    #[arg(long, value_name = "HOST")]
    allow: Vec<String>,
    /// Never reach this host; may be given several times
    #[arg(long, value_name = "HOST")]
    deny: Vec<String>,
    /// Let {{secret:NAME}} be typed on this host, with its value from WAYMARK_SECRET_<NAME>
    #[arg(long, value_name = "NAME@HOST", value_parser = secret_grant)]
    secret: Vec<SecretGrant>,
    /// Which actions wait for your approval [default: the saved choice, or risky]
    #[arg(long, value_enum, value_name = "WHEN")]
    approve: Option<ApproveName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ApproveName {
    /// All that can change anything
    Always,
    /// Those that cannot be taken back, were not asked for, or carry text to another site
    Risky,
    /// None
    Never,
}

fn secret_grant(text: &str) -> Result<SecretGrant, &'static str> {
    match text.split_once('@').map(|(name, host)| (name.trim(), host.trim())) {
        Some((name, host)) if !name.is_empty() && !host.is_empty() => {
            Ok(SecretGrant { name: name.into(), host: host.into() })
        }
        _ => Err("it must be NAME@HOST, such as PASSWORD@example.com"),
    }
}

impl From<BoundsArgs> for Bounds {
    fn from(BoundsArgs { allow, deny, secret, approve }: BoundsArgs) -> Self {
        let approve = approve.map(|name| match name {
            ApproveName::Always => Approve::Always,
            ApproveName::Risky => Approve::Risky,
            ApproveName::Never => Approve::Never,
        });
        Self { allow, deny, secrets: secret, approve }
    }
}
