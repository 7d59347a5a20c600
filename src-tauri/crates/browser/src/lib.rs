//! Sees and acts on pages in a real Chromium. It knows nothing of models or storage.

mod act;
mod background;
mod bar;
mod camera;
mod cdp;
mod certificates;
mod child;
mod cookies;
mod demonstration;
mod downloads;
mod facts;
mod fault;
mod foresight;
mod gate;
mod guard;
mod hosts;
mod identity;
mod idle;
mod launch;
mod lists;
mod login;
#[cfg(target_os = "linux")]
mod manners;
mod mask;
mod notice;
mod observe;
mod outgoing;
mod page;
mod printing;
mod recipient;
mod remote;
mod scratch;
mod snap;
mod tabs;
mod workspace;
mod writes;

use std::path::PathBuf;
use std::sync::Arc;

use chromiumoxide_cdp::cdp::browser_protocol::input::{DispatchMouseEventParams, DispatchMouseEventType};
use chromiumoxide_cdp::cdp::browser_protocol::page::{CaptureScreenshotFormat, CaptureScreenshotParams};
use serde_json::json;
use waymark_protocol::{
    Action, Certificate, Cue, Gesture, Notice, Observation, Place, Point, Problem, Rect, Report, Survey,
};

use crate::act::{Input, Typed};
pub use crate::bar::{Bar, BarEvent, Pointed, PointedValue};
use crate::camera::JPEG_QUALITY;
pub use crate::cdp::Copied;
use crate::cdp::{Cdp, Setup};
pub use crate::certificates::{LARGEST_CERTIFICATE_FILE, read_certificates};
pub use crate::child::child_command;
pub use crate::demonstration::Demonstrated;
use crate::demonstration::Demonstration;
use crate::downloads::Downloads;
use crate::facts::{ChromeFault, LaunchFault};
use crate::fault::Fault;
pub use crate::foresight::{Spot, Touch};
pub use crate::gate::{Gate, Held};
pub use crate::guard::Guard;
use crate::guard::Proxy;
pub use crate::hosts::HostPattern;
pub use crate::identity::Identity;
use crate::launch::{Borrowed, Process, Program, Recipe};
pub use crate::launch::{Chrome, Personal, ProfileLease, Standby, has_display};
use crate::lists::Lists;
pub use crate::lists::{Advance, Toward};
pub use crate::login::{Login, Traces};
pub use crate::mask::Secrets;
use crate::notice::NoticeMemory;
use crate::observe::{Ids, Look};
pub use crate::recipient::{Keyed, destination};
pub use crate::remote::Remote;
use crate::tabs::Tabs;
use crate::workspace::Workspace;

#[derive(Clone, Debug, Default)]
pub struct LaunchOptions {
    /// Without one, an installed Chrome, Chromium or Edge is looked for.
    pub executable: Option<PathBuf>,
    /// Work in a new tab of this running browser instead of starting one.
    pub cdp_url: Option<String>,
    /// Work in the person's own Chrome instead, with its logins.
    pub personal: Option<Personal>,
    /// With no display the browser is headless anyway.
    pub headless: bool,
    /// The person works in it, so nothing keeps it behind their other windows.
    pub for_person: bool,
    /// Where uploads come from and downloads go. Without one, both are refused.
    pub workspace: Option<PathBuf>,
    /// Device pixels per CSS pixel. By default the screen's own, or 1 when headless.
    pub scale: Option<f64>,
    /// A profile to work in and keep. Without one, the browser gets a fresh one.
    pub profile: Option<ProfileLease>,
    /// Where to borrow a browser from. It is not used with a profile or a running browser.
    pub standby: Option<Standby>,
    /// Trusted beside those that the browser trusts anyway. A running browser cannot be given any.
    pub certificates: Vec<Certificate>,
    /// Which hosts may be reached.
    pub guard: Guard,
    /// What may be typed by placeholder, and is hidden from the first look on.
    pub secrets: Secrets,
}

/// What an action did, and the page afterwards.
#[derive(Clone, Debug)]
pub struct Reply {
    pub report: Report,
    pub observation: Observation,
    /// The number under which [`Browser::dispatches`] tells what the input sent. The answer to a box has the number
    /// of the action that raised it.
    pub deed: Option<u32>,
    pub place: Option<Place>,
    /// What the page has newly said.
    pub said: Vec<Notice>,
}

impl Reply {
    /// The reply as a model reads it.
    pub fn text(&self) -> String {
        let body = self.report.output.as_ref().unwrap_or(&self.observation.text);
        format!("{}\n{body}", self.report.headline()).trim_start().to_owned()
    }
}

/// One browser. Dropping it ends the process that it started, and any of its futures may be dropped half way.
pub struct Browser {
    cdp: Cdp,
    tabs: Tabs,
    ids: Ids,
    lists: Lists,
    notices: NoticeMemory,
    remote: Remote,
    workspace: Workspace,
    downloads: Downloads,
    observations: u32,
    /// The page as it was before the action that raised the open dialog.
    interrupted: Option<Look>,
    /// What a reply last told was copied, until it is taken.
    copied: Option<Copied>,
    typed: Vec<Typed>,
    demonstration: Demonstration,
    process: Option<Process>,
    borrowed: Option<Borrowed>,
    /// The claim on the tab that the person handed over.
    handed: Option<Arc<str>>,
    _proxy: Option<Proxy>,
}

impl Browser {
    pub async fn launch(options: LaunchOptions) -> Result<Self, Problem> {
        let (headless, for_person) = (options.headless || !has_display(), options.for_person);
        let proxy = match options.personal {
            Some(_) => None,
            None => launch::proxy_for(&options.guard, options.cdp_url.as_deref()).await?,
        };
        let mut handed = None;
        let (process, borrowed, wire, snap) = match (&options.personal, &options.cdp_url) {
            (Some(personal), _) => {
                personal.check(&options.guard, options.profile.is_some())?;
                let wire;
                (wire, handed) = personal.enter(&options.guard).await?;
                (None, None, wire, None)
            }
            (None, Some(url)) => (None, None, launch::attach(url).await?.into(), None),
            (None, None) => {
                let program = Program::find(options.executable)?;
                let snap = program.snap.clone();
                let recipe = Recipe { program, headless, for_person, trusted: options.certificates };
                if let Some(standby) = options.standby.filter(|_| options.profile.is_none()) {
                    let borrowed = standby.borrow(recipe, &options.guard).await?;
                    let wire = borrowed.wire();
                    (None, Some(borrowed), wire, snap)
                } else {
                    let (process, link) = Process::start(&recipe, options.profile.clone(), proxy.as_ref()).await?;
                    (Some(process), None, link.into(), snap)
                }
            }
        };
        let own = process.as_ref().or(borrowed.as_ref().map(Borrowed::process));
        let shown = !headless || own.is_none();
        let setup = Setup {
            scale: options.scale.unwrap_or(if headless { 1.0 } else { 0.0 }),
            owned: own.is_some(),
            personal: options.personal.is_some(),
            proxied: proxy.is_some(),
            shown,
            comes_forward: shown && !for_person && !own.is_some_and(Process::is_held_back),
        };
        let failed = |fault: Fault| LaunchFault::Mute { fault: fault.said() };
        let unready = |error: std::io::Error| LaunchFault::NoFolder { error: error.to_string() };
        let cdp = Cdp::new(wire, setup, options.guard);
        if borrowed.is_some() || (proxy.is_some() && !setup.owned) {
            launch::enter_context(&cdp, proxy.as_ref()).await.map_err(failed)?;
        }
        cdp.update(|state| Arc::make_mut(&mut state.mask).secrets = options.secrets.clone());
        if let Some(profile) = &options.profile {
            profile.restore_session(&cdp).await;
        }
        let downloads = Downloads::new(options.workspace.clone(), &cdp, snap.as_ref()).map_err(unready)?;
        let workspace = Workspace::new(options.workspace, snap.as_ref()).map_err(unready)?;
        let mut tabs = Tabs::open(&cdp, setup, handed.as_deref()).await.map_err(failed)?;
        let fence = cdp.state().socket_fence();
        if let Some(fence) = fence
            && let Err(Fault::Protocol { .. }) = tabs.current().map_err(failed)?.call(fence).await
        {
            tabs.close_all().await;
            return Err(ChromeFault::ChromeTooOld.into());
        }
        let remote = Remote::new(cdp.clone(), shown);
        Ok(Self {
            cdp,
            tabs,
            remote,
            ids: Ids::default(),
            lists: Lists::default(),
            notices: NoticeMemory::default(),
            workspace,
            downloads,
            observations: 0,
            interrupted: None,
            copied: None,
            typed: Vec::new(),
            demonstration: Demonstration::default(),
            process,
            borrowed,
            handed,
            _proxy: proxy,
        })
    }

    /// For showing the page to a person, and lending it to them.
    pub fn remote(&self) -> Remote {
        self.remote.clone()
    }

    pub fn is_personal(&self) -> bool {
        self.cdp.state().is_personal()
    }

    /// False once the browser, or the last of its tabs, is closed.
    pub fn has_tab(&self) -> bool {
        self.tabs.current().is_ok()
    }

    pub fn has_handed_tab(&self) -> bool {
        self.handed.is_some()
    }

    pub fn guard(&self) -> Guard {
        self.remote.guard()
    }

    /// Keeps a value out of all later text and pictures. One under four characters is hidden only
    /// in the fields that hold it.
    pub fn hide(&self, value: &str) {
        self.cdp.update(|state| Arc::make_mut(&mut state.mask).hide(value));
    }

    /// Fails only when the browser is gone. Anything else that goes wrong is a refusal in the report.
    pub async fn act(&mut self, action: &Action) -> Result<Reply, Problem> {
        let mut reply = act::perform(self, Input::Action(action)).await.map_err(|_| closed())?;
        self.tell_of_downloads(&mut reply.report);
        let running = self.downloads.running().into_iter().map(|(_, download)| download);
        let earlier = running.filter(|it| reply.report.downloads.iter().all(|told| told.name != it.name)).collect();
        downloads::tell(&mut reply.report, earlier);
        Ok(reply)
    }

    /// Adds to a report the downloads that have ended and that no report has told of.
    pub fn tell_of_downloads(&mut self, report: &mut Report) {
        downloads::tell(report, self.downloads.take_ended(|_| true));
    }

    /// Saves the downloads that have ended, and gives the path of every one so far, oldest first.
    pub fn saved_downloads(&mut self) -> impl Iterator<Item = &str> {
        self.downloads.saved()
    }

    /// Waits for the downloads under way, for as long as bytes keep coming.
    /// False if one has failed that no report has told of.
    pub async fn finish_downloads(&mut self) -> bool {
        self.downloads.finish().await;
        !self.downloads.has_untold_failure()
    }

    /// Saves the downloads that are whole, and cancels the rest.
    pub fn abandon_downloads(&mut self) {
        self.downloads.abandon();
    }

    /// As [`Browser::act`], at a place. A change in a canvas's pixels is left for the caller to find.
    pub async fn gesture(&mut self, gesture: &Gesture) -> Result<Reply, Problem> {
        act::perform(self, Input::Gesture(gesture)).await.map_err(|_| closed())
    }

    /// The box of the topmost control at a point of the top frame, which overlapping boxes alone cannot tell.
    pub async fn control_box_at(&mut self, point: Point) -> Option<Rect> {
        let page = self.tabs.current().ok()?;
        page.run(&*page.top_frame().await.ok()?, "controlBoxAt", json!([point])).await.ok()?
    }

    /// Moves the pointer there, and no more.
    pub async fn rest_pointer(&mut self, Point { x, y }: Point) {
        if let Ok(page) = self.tabs.current() {
            let _ = page.call(DispatchMouseEventParams::new(DispatchMouseEventType::MouseMoved, x, y)).await;
        }
    }

    pub async fn observe(&mut self) -> Result<Observation, Problem> {
        Ok(act::perform(self, Input::Action(&Action::Observe {})).await.map_err(|_| closed())?.observation)
    }

    /// The whole page. One that cannot be read, under a dialog for instance, gives its address alone.
    pub async fn survey(&mut self) -> Result<Survey, Problem> {
        self.survey_for(None).await
    }

    /// With cues, a long page is without those of its far rows that have none of them.
    pub async fn survey_for(&mut self, cues: Option<&[Cue]>) -> Result<Survey, Problem> {
        let page = self.tabs.current().map_err(|_| closed())?;
        match observe::survey(&page, &mut self.ids, cues).await {
            Ok(look) => Ok(look.into_survey()),
            Err(_) if self.cdp.state().closed => Err(closed()),
            Err(_) => {
                let mut url = page.read(|tab| tab.url.clone()).unwrap_or_default();
                self.cdp.mask().text(&mut url);
                Ok(Survey { url, ..Survey::default() })
            }
        }
    }

    /// A JPEG of the viewport, with hidden values blanked. There is none under a dialog or of a hung page.
    pub async fn screenshot(&mut self) -> Option<Vec<u8>> {
        let jpeg = CaptureScreenshotParams::builder().format(CaptureScreenshotFormat::Jpeg).quality(JPEG_QUALITY);
        self.remote.camera.masked(&self.tabs.current().ok()?, jpeg.build()).await
    }

    /// The same as a PNG, whose pixels are exact.
    pub async fn picture(&mut self) -> Option<Vec<u8>> {
        let png = CaptureScreenshotParams::builder().format(CaptureScreenshotFormat::Png).optimize_for_speed(true);
        self.remote.camera.masked(&self.tabs.current().ok()?, png.build()).await
    }

    /// Resolves when the browser has gone away.
    pub fn closed(&self) -> impl Future<Output = ()> + Send + 'static {
        let cdp = self.cdp.clone();
        async move { cdp.until(|state| state.closed).await }
    }

    pub async fn close(mut self) {
        self.downloads.abandon();
        self.cdp.carry_out(|state| state.abort_held(None)).await;
        match (self.process.take(), self.borrowed.take()) {
            (Some(process), _) => process.close(&self.cdp).await,
            (_, Some(borrowed)) => borrowed.give_back(&self.cdp).await,
            (None, None) => self.tabs.close_all().await,
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.downloads.abandon();
        self.cdp.let_go();
    }
}

fn closed() -> Problem {
    LaunchFault::Closed.into()
}
