//! One Waymark for each home folder, and starting it at login.

use std::env;
use std::path::PathBuf;

use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use sha2::{Digest, Sha256};
use tauri::plugin::TauriPlugin;
use tauri::{Manager, WebviewWindow, Wry};
use tauri_plugin_autostart::ManagerExt;
use waymark_engine::Config;
use waymark_protocol::{About, Problem, ProblemCode};

use crate::desktop;
use crate::facts::ShellFault;

const AT_LOGIN: &str = "--at-login";
/// A login has no `WAYMARK_HOME`, and each system quotes differently, so the folder follows this in Base64.
const HOME: &str = "--encoded-home=";

pub struct Instance {
    pub config: Result<Config, Problem>,
    pub is_at_login: bool,
    has_chosen_home: bool,
}

impl Instance {
    pub fn of_this_start() -> Self {
        let arguments: Vec<_> = env::args_os().filter_map(|argument| argument.into_string().ok()).collect();
        let decoded = |argument: &String| String::from_utf8(BASE64.decode(argument.strip_prefix(HOME)?).ok()?).ok();
        let given = arguments.iter().find_map(decoded);
        let has_chosen_home = given.is_some() || env::var_os("WAYMARK_HOME").is_some_and(|home| !home.is_empty());
        let mut config = Config::from_env();
        if let (Ok(config), Some(home)) = (&mut config, given) {
            config.home = home.into();
        }
        Self { config, is_at_login: arguments.iter().any(|argument| argument == AT_LOGIN), has_chosen_home }
    }

    /// A second start ends in this plugin, after it has brought the first forward.
    pub fn only_one(&self, app: &mut tauri::Config) -> TauriPlugin<Wry> {
        let name = format!("{}.home{}", app.identifier, self.tag());
        // Elsewhere the plugin goes by the identifier, which also says where the webview keeps its preferences.
        if self.has_chosen_home && !cfg!(target_os = "linux") {
            app.identifier.clone_from(&name);
        }
        let plugin = tauri_plugin_single_instance::Builder::new().dbus_id(name).callback(|app, arguments, _| {
            if !arguments.iter().any(|argument| argument == AT_LOGIN) {
                desktop::bring_forward(app);
            }
        });
        plugin.build()
    }

    pub fn login_item(&self) -> TauriPlugin<Wry> {
        let item = tauri_plugin_autostart::Builder::new().arg(AT_LOGIN);
        if !self.has_chosen_home {
            return item.build();
        }
        let home = BASE64.encode(self.home().to_string_lossy().as_bytes());
        item.app_name(format!("Waymark-{}", self.tag())).arg(format!("{HOME}{home}")).build()
    }

    /// The same however the path was written.
    fn home(&self) -> PathBuf {
        let home = self.config.as_ref().map(|config| config.home.clone()).unwrap_or_default();
        home.canonicalize().unwrap_or(home)
    }

    fn tag(&self) -> String {
        format!("{:x}", Sha256::digest(self.home().as_os_str().as_encoded_bytes()))[..12].into()
    }
}

pub fn about(window: &WebviewWindow, has_tray: bool) -> About {
    About {
        version: window.package_info().version.to_string(),
        folder: window.state::<Instance>().home().display().to_string(),
        has_tray,
        starts_at_login: window.autolaunch().is_enabled().unwrap_or(false),
    }
}

pub fn start_at_login(window: &WebviewWindow, wanted: bool) -> Result<(), Problem> {
    let changed = if wanted { window.autolaunch().enable() } else { window.autolaunch().disable() };
    changed.map_err(|error| Problem::new(ProblemCode::Storage, ShellFault::LoginUnchanged { error: error.to_string() }))
}
