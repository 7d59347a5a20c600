//! A demonstration has no task in words, so its requirements are what it did. The judge holds each to the evidence.

use waymark_protocol::registry::Finish;
use waymark_protocol::{
    Assessment, Ending, EvidenceName, Fact, Harmless, Language, MASK, Opinion, Problem, ProblemCode, Receipt,
    Requirement, RequirementKind, WriteState,
};

use super::facts::ShownWork;
use super::unless_closed;
use crate::run::Session;
use crate::run::pointing::Finding;

struct Point {
    kind: RequirementKind,
    work: ShownWork,
    evidence: Option<EvidenceName>,
}

pub async fn conclude(session: &mut Session, finding: Option<Finding>, language: Language) -> Result<Ending, Problem> {
    unless_closed(last_look(session).await)?;
    session.close_writes().await?;
    session.stock.receive_downloads(&mut session.page.browser).await?;
    let say = |work: &ShownWork| Fact::from(work).say(language).unwrap_or_default();
    let has_left = |it: &&Receipt| it.superseded_by.is_none() && !it.is_withdrawn() && it.state != WriteState::Unsent;
    let (tries, writes): (Vec<_>, Vec<_>) =
        session.writes().receipts().iter().filter(has_left).partition(|it| is_failed_sign_in(it));
    let excuse = |it: &&Receipt| Harmless { evidence: it.name.clone(), why: say(&ShownWork::FailedSignIn) };
    let harmless = tries.iter().map(excuse).collect();
    let points = points(&writes, finding.as_ref(), session);
    let (sql, data) = finding.map(|it| (it.sql, it.data)).unwrap_or_default();
    let assess = |(point, requirement): (&Point, u32)| Assessment {
        requirement,
        met: true,
        evidence: Vec::from_iter(point.evidence.clone()),
        sql: sql.clone().filter(|_| point.kind == RequirementKind::List),
        ..Assessment::default()
    };
    session.own_opinion = Some(Opinion { items: points.iter().zip(1..).map(assess).collect(), harmless });
    let require = |point: &Point| Requirement { quote: say(&point.work), kind: point.kind, dates: Vec::new() };
    session.require(points.iter().map(require).collect()).await?;
    let claim = Finish { answer: say(&ShownWork::Recorded), data, sql, ..Finish::default() };
    let called = session.judge_as_seen(claim).await?;
    called.ending.ok_or_else(|| Problem::new(ProblemCode::WeakChecks, called.report.said()))
}

async fn last_look(session: &mut Session) -> Result<(), Problem> {
    if !session.page.browser.has_tab() {
        return Ok(());
    }
    session.page.browser.finish_downloads().await;
    session.settle_writes().await?;
    session.observe().await?;
    session.survey().await.map(drop)
}

fn is_failed_sign_in(receipt: &Receipt) -> bool {
    let has_password = receipt.values.iter().any(|it| it.entered == MASK || it.entered.contains("{{secret:"));
    receipt.state == WriteState::Refused && has_password
}

/// One that changed nothing and read nothing was for the page that it led to.
fn points(writes: &[&Receipt], finding: Option<&Finding>, session: &Session) -> Vec<Point> {
    let point = |kind, work| Point { kind, work, evidence: None };
    let change = |receipt: &&Receipt| {
        let (control, record) = (receipt.control.clone(), receipt.record.clone());
        let work =
            if record.is_empty() { ShownWork::Send { control } } else { ShownWork::SendRecord { control, record } };
        Point { evidence: Some(receipt.name.clone()), ..point(RequirementKind::Change, work) }
    };
    let read = |finding: &Finding| match finding.data.first().filter(|_| finding.sql.is_none()) {
        Some(values) => point(finding.kind, ShownWork::Return { labels: values.keys().cloned().collect() }),
        None => point(finding.kind, ShownWork::Collect),
    };
    let download = (!session.stock.made().is_empty()).then(|| point(RequirementKind::Change, ShownWork::Download));
    let mut points: Vec<_> = writes.iter().map(change).chain(download).chain(finding.map(read)).collect();
    if points.is_empty() {
        points.push(point(RequirementKind::State, ShownWork::Reach { title: session.observation().title.clone() }));
    }
    points
}
