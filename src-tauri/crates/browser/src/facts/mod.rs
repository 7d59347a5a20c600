//! All that the browser has to say: what an action did, why it was refused, and what is wrong with the set-up.

mod chrome;
mod effect;
mod mention;
mod network;
mod refusal;
mod setup;

pub(crate) use chrome::ChromeFault;
pub(crate) use effect::{DownloadFault, Effect, PageAnswer};
pub(crate) use mention::{Mention, Obstacle, label, some_of};
pub(crate) use network::{HostBlock, NetError, NetFault};
pub(crate) use refusal::{InputRefusal, Refusal};
pub(crate) use setup::{CertificateFileFault, HostPatternFault, LaunchFault, SecretValueFault};
