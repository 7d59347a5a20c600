//! Running a query without holding up the run, and saving its rows.

use std::time::{Duration, Instant};

use jiff::ZonedDateTime;
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;
use waymark_files::documents::ending;
use waymark_files::tables::TableFormat;
use waymark_proof::lists::{Drawn, Lists};
use waymark_protocol::{Fact, Language, Record};

use super::facts::ListWork;

const TIME_LIMIT: Duration = Duration::from_secs(30);

/// Dropping the future stops the query.
pub async fn draw(lists: &Lists, sql: &str) -> Result<Drawn, Fact> {
    if lists.iter().next().is_none() {
        return Err(ListWork::NothingCollected.into());
    }
    let (lists, sql, dropped) = (lists.clone(), sql.to_owned(), CancellationToken::new());
    let (_guard, deadline) = (dropped.clone().drop_guard(), Instant::now() + TIME_LIMIT);
    let stop = move || dropped.is_cancelled() || Instant::now() > deadline;
    match spawn_blocking(move || lists.draw(&sql, ZonedDateTime::now().datetime(), stop)).await {
        Ok(Err(_)) if Instant::now() > deadline => Err(ListWork::TooSlow { seconds: TIME_LIMIT.as_secs() }.into()),
        Ok(drawn) => drawn,
        Err(_) => Err(ListWork::Broke.into()),
    }
}

/// The bytes of the file that `path` names. It blocks.
pub fn spreadsheet(drawn: &Drawn, path: &str, language: Language) -> Result<Vec<u8>, Fact> {
    let format = [TableFormat::Xlsx, TableFormat::Csv].into_iter().find(|format| format.ending() == ending(path));
    // A result with no rows still has its headings.
    let blank: [Record; 1] = [drawn.columns.iter().map(|name| (name.clone(), ().into())).collect()];
    let records = if drawn.records.is_empty() { &blank[..] } else { &drawn.records };
    Ok(format.ok_or(ListWork::NotATable)?.write_sourced(records, &drawn.addresses, language)?)
}
