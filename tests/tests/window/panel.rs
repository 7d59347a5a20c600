//! A desktop's panel, as far as a tray icon can tell: it takes the icon in, reads its menu and chooses from it.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use dbus::arg::{PropMap, Variant};
use dbus::blocking::Connection;
use dbus::blocking::stdintf::org_freedesktop_dbus::Properties;
use dbus::channel::{Channel, MatchingReceiver, Sender};
use dbus::message::MatchRule;
use waymark_tests::wait_for;

const WATCHER: &str = "org.kde.StatusNotifierWatcher";
const MENU: &str = "com.canonical.dbusmenu";
const TIMEOUT: Duration = Duration::from_secs(20);

type Layout = (i32, PropMap, Vec<Variant<(i32, PropMap, Vec<Variant<Box<dyn dbus::arg::RefArg>>>)>>);

pub struct Panel {
    bus: Connection,
    /// The icon's owner and path.
    icon: Arc<Mutex<Option<(String, String)>>>,
}

impl Panel {
    /// It lasts as long as the bus.
    pub fn start(address: &str) -> Self {
        let (watcher, icon) = (connect(address), Arc::new(Mutex::new(None)));
        let registered = icon.clone();
        watcher.request_name(WATCHER, false, false, true).unwrap();
        watcher.start_receive(
            MatchRule::new_method_call(),
            Box::new(move |call, bus| {
                let reply = match call.member().as_deref() {
                    Some("Get") => call.method_return().append1(Variant(true)),
                    Some("GetAll") => call.method_return().append1(PropMap::new()),
                    Some("RegisterStatusNotifierItem") => {
                        *registered.lock().unwrap() = Some((call.sender().unwrap().to_string(), call.read1().unwrap()));
                        call.method_return()
                    }
                    _ => call.method_return(),
                };
                bus.send(reply).is_ok()
            }),
        );
        thread::spawn(move || while watcher.process(TIMEOUT).is_ok() {});
        Self { bus: connect(address), icon }
    }

    /// Waits for the menu to have an item with this text, and chooses it.
    pub fn choose(&self, text: &str) {
        let (owner, path) = wait_for("an icon", || self.icon.lock().unwrap().clone());
        let icon = self.bus.with_proxy(&owner, path, TIMEOUT);
        let menu: dbus::Path = icon.get("org.kde.StatusNotifierItem", "Menu").unwrap();
        let menu = self.bus.with_proxy(&owner, menu, TIMEOUT);
        wait_for(text, || {
            let (_, (_, _, items)): (u32, Layout) = menu.method_call(MENU, "GetLayout", (0, 1, vec!["label"])).ok()?;
            let is_it = |said: &PropMap| said.get("label").and_then(|label| label.0.as_str()) == Some(text);
            let Variant((id, ..)) = items.into_iter().find(|Variant((_, said, _))| is_it(said))?;
            menu.method_call::<(), _, _, _>(MENU, "Event", (id, "clicked", Variant(0), 0u32)).ok()
        });
    }
}

fn connect(address: &str) -> Connection {
    let mut channel = Channel::open_private(address).unwrap();
    channel.register().unwrap();
    channel.into()
}
