//! A D-Bus session of a test's own, which keeps it away from the developer's desktop.

use std::process::Command;

use crate::{Home, Running, wait_for};

/// It starts no service, so the session holds only what the test puts there.
const CONFIG: &str = r#"<busconfig><type>session</type><listen>ADDRESS</listen><policy context="default">
<allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy></busconfig>"#;

pub struct Bus {
    /// What `DBUS_SESSION_BUS_ADDRESS` should be.
    pub address: String,
    _daemon: Running,
    _folder: Home,
}

impl Bus {
    pub fn start() -> Self {
        let folder = Home::default();
        let address = format!("unix:path={}", folder.path().join("bus").display());
        let config = folder.file("bus.conf", CONFIG.replace("ADDRESS", &address));
        let daemon = Running::start(Command::new("dbus-daemon").args(["--print-address", "--config-file", &config]));
        wait_for("the bus", || daemon.stdout().contains("unix:").then_some(()));
        Self { address, _daemon: daemon, _folder: folder }
    }

    /// Prints each system notification that is asked for from now on.
    pub fn notifications(&self) -> Running {
        let monitor = Running::start(Command::new("dbus-monitor").args(["--address", &self.address, "member=Notify"]));
        wait_for("the monitor", || monitor.stdout().contains("NameLost").then_some(()));
        monitor
    }
}
