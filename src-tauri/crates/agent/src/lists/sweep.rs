//! Reading a list from its start to its end, with no model.

use std::collections::HashSet;
use std::time::Duration;

use tokio::time::{Instant, sleep_until, timeout};
use url::{Host as UrlHost, Url};
use waymark_browser::{Advance, Browser, Toward};
use waymark_proof::checks::Sighting;
use waymark_proof::lists::{List, ListGap, Lists};
use waymark_proof::query::tables_in;
use waymark_protocol::registry::Collect;
use waymark_protocol::{ElementId, EvidenceName, Fact, ListView, Problem, Row, Way};

use super::facts::ListWork;

/// The least time from one load to the next, off this computer.
const POLITE_PAUSE: Duration = Duration::from_millis(500);
/// A page that hangs is for the next action to recover, and must not hold that up.
const PASSING_READ_LIMIT: Duration = Duration::from_secs(5);
/// Scrolls in a row that bring no new row, after which a list is taken to go nowhere.
const MOST_IDLE_MOVES: u32 = 50;
/// Views met again on the way to the start, after which it is given up.
const MOST_REPEATS: usize = 3;
/// Own pages in a row that fail, after which the rest are not tried.
const MOST_FAILURES: usize = 5;

/// Whoever has the browser and the lists.
pub trait Host: Send {
    fn browser(&mut self) -> &mut Browser;

    fn lists_mut(&mut self) -> &mut Lists;

    /// Every list on the page as it is now, under the name of the list that it is a part of.
    fn read(&mut self) -> impl Future<Output = Result<(Vec<ListView>, Vec<EvidenceName>), Problem>> + Send;

    fn advance(&mut self, view: &ListView, toward: Toward) -> impl Future<Output = Result<Advance, Problem>> + Send {
        self.browser().advance(view, toward)
    }

    /// Records the page that shows this view.
    fn record(&mut self, view: &ListView) -> impl Future<Output = Result<Sighting, Problem>> + Send;

    /// Records a row with the fields of its own page.
    fn record_row(&mut self, _values: &[String]) {}

    /// Comes between any two moves. False ends the reading.
    fn may_go_on(&mut self, list: &str) -> impl Future<Output = Result<bool, Problem>> + Send;
}

/// The lists on the page, unless they are as they were.
pub async fn fresh_views(browser: &mut Browser) -> Result<Option<Vec<ListView>>, Problem> {
    timeout(PASSING_READ_LIMIT, browser.lists_if_changed()).await.unwrap_or(Ok(None))
}

/// The list that holds this element, or else the page's main one.
pub async fn choose(
    host: &mut impl Host,
    id: Option<ElementId>,
) -> Result<Result<(ListView, EvidenceName), Fact>, Problem> {
    let (views, names) = host.read().await?;
    let handle = match id.filter(|_| !views.is_empty()) {
        Some(id) => match host.browser().list_holding(id, &views).await {
            Ok(handle) => Some(handle),
            Err(cause) => return Ok(Err(cause)),
        },
        None => None,
    };
    let chosen = views.into_iter().zip(names).find(|(view, _)| handle.is_none_or(|handle| handle == view.handle));
    Ok(chosen.ok_or_else(|| ListWork::NoList.into()))
}

/// Gives the name of the list that was read, which is another if it had to be read afresh.
pub async fn collect(
    host: &mut impl Host,
    (view, name): (ListView, EvidenceName),
    request: &Collect,
) -> Result<EvidenceName, Problem> {
    let mut sweep = Sweep::new(host, view, name);
    if sweep.list().can_go_on() || sweep.rewind().await? {
        sweep.read_on(request.rows, |_| true).await?;
    }
    if request.details {
        sweep.open_rows(request.rows).await?;
    }
    Ok(sweep.name)
}

/// Scrolls to the end of each list of the query's that is on the page and in doubt for that alone.
pub async fn settle(host: &mut impl Host, sql: &str) -> Result<(), Problem> {
    for name in tables_in(sql) {
        let is_in_doubt = |lists: &Lists| lists.get(&name).is_some_and(List::only_wants_scrolling);
        if !is_in_doubt(host.lists_mut()) {
            continue;
        }
        let (views, names) = host.read().await?;
        if let Some((view, name)) = views.into_iter().zip(names).find(|(_, shown)| *shown == name) {
            Sweep::new(host, view, name).read_on(None, |way| way == Some(Way::Scroll)).await?;
        }
    }
    Ok(())
}

struct Sweep<'a, H> {
    host: &'a mut H,
    view: ListView,
    name: EvidenceName,
    last_load: Option<Instant>,
    was_interrupted: bool,
}

impl<'a, H: Host> Sweep<'a, H> {
    fn new(host: &'a mut H, view: ListView, name: EvidenceName) -> Self {
        Self { host, view, name, last_load: None, was_interrupted: false }
    }

    fn list(&mut self) -> &mut List {
        self.host.lists_mut().get_mut(&self.name).expect("a list keeps its name")
    }

    /// Goes to the list's start. False if the person has stepped in.
    async fn rewind(&mut self) -> Result<bool, Problem> {
        let (mut met, mut repeats) = (HashSet::from([glance(&self.view)]), 0);
        let offers_a_way = self.view.before.is_some();
        // A pager may go round.
        while repeats < MOST_REPEATS {
            match self.advance(self.view.before, Toward::Start).await? {
                None => return Ok(false),
                Some(Advance::Moved(view)) => self.view = view,
                Some(Advance::End) => {
                    self.view.before = None;
                    break;
                }
                Some(Advance::Stuck(_)) => break,
            }
            repeats += usize::from(!met.insert(glance(&self.view)));
        }
        // A later page that leads only onward must not pass for the first.
        if offers_a_way || self.list().is_on_first_page() {
            let at = self.host.record(&self.view).await?;
            self.name = self.host.lists_mut().restart(&self.name, &self.view, at);
        }
        Ok(true)
    }

    async fn read_on(&mut self, wanted: Option<u32>, may_take: fn(Option<Way>) -> bool) -> Result<(), Problem> {
        let mut idle_moves = 0;
        while may_take(self.view.after) && !self.list().has_ended() {
            let (way, held) = (self.view.after, self.list().row_count());
            if let Some(rows) = wanted.filter(|rows| held >= *rows as usize && way.is_some()) {
                self.list().halt(ListGap::Enough { rows });
                break;
            }
            match self.advance(way, Toward::Onward).await? {
                None => break,
                Some(Advance::End) => self.list().close(),
                Some(Advance::Stuck(why)) => {
                    self.list().halt(why);
                    break;
                }
                Some(Advance::Moved(view)) => {
                    let at = self.host.record(&view).await?;
                    let goes_on = self.list().follow(&view, way, at);
                    idle_moves = if self.list().row_count() > held { 0 } else { idle_moves + 1 };
                    self.view = view;
                    if !goes_on || idle_moves >= MOST_IDLE_MOVES {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// None if the person has stepped in.
    async fn advance(&mut self, way: Option<Way>, toward: Toward) -> Result<Option<Advance>, Problem> {
        if !self.may_go_on().await? {
            self.list().halt(ListGap::Interrupted);
            return Ok(None);
        }
        if way.is_some_and(|way| way != Way::Virtual) {
            pace(&mut self.last_load, &self.view.url).await;
        }
        self.host.advance(&self.view, toward).await.map(Some)
    }

    async fn may_go_on(&mut self) -> Result<bool, Problem> {
        self.was_interrupted = self.was_interrupted || !self.host.may_go_on(&self.name).await?;
        Ok(!self.was_interrupted)
    }

    async fn open_rows(&mut self, wanted: Option<u32>) -> Result<(), Problem> {
        let pages = self.list().own_pages();
        let lacks_links = pages.is_empty() && self.list().row_count() > 0;
        self.list().set_unopened(lacks_links.then_some(ListGap::NoOwnPages));
        let (mut count, mut cause, mut failures) = (pages.len(), None, 0);
        let unopened = |count, cause: &Option<Fact>| {
            let cause = cause.clone().map(|cause| ListGap::Because { cause }.into());
            (count > 0).then_some(ListGap::Unopened { count, cause })
        };
        for (index, page) in pages.iter().enumerate() {
            // Set beforehand, since the run may end at any wait.
            self.list().set_unopened(unopened(count, &cause));
            if failures >= MOST_FAILURES
                || wanted.is_some_and(|rows| index >= rows as usize)
                || !self.may_go_on().await?
            {
                break;
            }
            pace(&mut self.last_load, &page.url).await;
            match self.host.browser().particulars(&page.url).await {
                Ok(particulars) => {
                    let values = self.list().add_particulars(page, particulars).to_vec();
                    self.host.record_row(&values);
                    (count, failures) = (count - 1, 0);
                }
                Err(why) => (cause, failures) = (Some(why), failures + 1),
            }
            self.list().set_unopened(unopened(count, &cause));
        }
        Ok(())
    }
}

/// Enough of a view to know it again.
fn glance(view: &ListView) -> (Option<u32>, Vec<String>) {
    let words = |row: &Row| row.cells.iter().map(|cell| cell.text.clone()).chain(row.key.clone()).collect::<Vec<_>>();
    (view.page, view.rows.iter().take(3).flat_map(words).collect())
}

async fn pace(last_load: &mut Option<Instant>, address: &str) {
    if let Some(last) = last_load.filter(|_| !is_on_this_computer(address)) {
        sleep_until(last + POLITE_PAUSE).await;
    }
    *last_load = Some(Instant::now());
}

/// A frame with no host of its own may belong to any site.
fn is_on_this_computer(address: &str) -> bool {
    Url::parse(address).is_ok_and(|url| match url.host() {
        Some(UrlHost::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(UrlHost::Ipv4(address)) => address.is_loopback(),
        Some(UrlHost::Ipv6(address)) => address.is_loopback(),
        None => false,
    })
}

#[test]
fn only_this_computer_is_read_at_full_speed() {
    let near = ["http://127.0.0.1:8080/", "http://[::1]/", "http://localhost/", "http://shop.localhost/"];
    let far = ["http://192.168.1.2/", "https://localhost.example.com/", "about:srcdoc", ""];
    assert_eq!((near.map(is_on_this_computer), far.map(is_on_this_computer)), ([true; 4], [false; 4]));
}
