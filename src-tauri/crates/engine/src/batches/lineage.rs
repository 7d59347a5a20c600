//! What earlier batches of a file know of its rows, so that none is silently run twice.
//! A row is known by its inputs, and the newest batch that has it says how it stands.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use waymark_protocol::{Inputs, Problem, Progress};

use super::facts::BatchFault;
use super::{Entry, Heading, Ledger, Line};

/// The batches of one routine and file name, newest first.
pub struct Lineage(Vec<(Ledger, Heading)>);

#[derive(Default)]
pub struct Inheritance {
    /// The unfinished batch of these very rows, if no other has taken any of them over.
    pub same: Option<Ledger>,
    /// Under the file's present row numbers.
    pub entries: Vec<Entry>,
    /// How many rows start over, because their batch succeeded in full.
    pub repeated: usize,
}

impl Lineage {
    pub fn of(home: &Path, heading: &Heading) -> Self {
        let mut all = Ledger::all(home);
        all.retain(|(_, it)| it.routine == heading.routine);
        let headings = || all.iter().map(|(_, it)| it).chain([heading]);
        // The same rows under another name are the file renamed or copied.
        let versions: BTreeSet<_> = headings().filter(|it| it.file == heading.file).map(|it| &it.fingerprint).collect();
        let names: BTreeSet<_> =
            headings().filter(|it| versions.contains(&it.fingerprint)).map(|it| it.file.clone()).collect();
        all.retain(|(_, it)| names.contains(&it.file));
        Self(all)
    }

    /// Results are kept back to the oldest unfinished batch that has the last word on one of the rows.
    /// With `keeps_all`, no row starts over.
    pub fn inheritance(&self, heading: &Heading, lines: &[Line], keeps_all: bool) -> Result<Inheritance, Problem> {
        let mut rows = BTreeMap::<&Inputs, Vec<u32>>::new();
        lines.iter().for_each(|line| rows.entry(&line.inputs).or_default().push(line.row));
        let (mut told, mut kept, mut finished) = (BTreeMap::<&Inputs, usize>::new(), Vec::new(), Vec::new());
        for (ledger, earlier) in &self.0 {
            let (is_first, mut has_a_say) = (told.is_empty(), false);
            for (inputs, (count, entries)) in by_inputs(ledger) {
                let Some((inputs, numbers)) = rows.get_key_value(&inputs) else { continue };
                let told = told.entry(inputs).or_default();
                let renumbered = numbers.iter().zip(entries).map(|(row, entry)| Entry { row: *row, ..entry });
                finished.extend(renumbered.skip(*told));
                has_a_say |= count.min(numbers.len()) > *told;
                *told = count.max(*told);
            }
            if !has_a_say {
                continue;
            }
            let batch = ledger.status()?;
            if batch.progress == Progress::Running {
                return Err(BatchFault::Busy.into());
            }
            if keeps_all || batch.succeeded < batch.rows {
                if is_first && (&earlier.fingerprint, &earlier.file) == (&heading.fingerprint, &heading.file) {
                    let entries = ledger.entries().into_values().collect();
                    return Ok(Inheritance { same: Some(ledger.clone()), entries, repeated: 0 });
                }
                kept.append(&mut finished);
            }
        }
        Ok(Inheritance { same: None, entries: kept, repeated: finished.len() })
    }

    /// The encoding that was chosen for the file's last batch, while that has rows left or failed.
    pub fn chosen_encoding(home: &Path, routine: &str, file: &str) -> Option<String> {
        let (ledger, last) = Ledger::all(home).into_iter().find(|(_, it)| it.routine == routine && it.file == file)?;
        let is_open = ledger.status().is_ok_and(|batch| batch.succeeded < batch.rows);
        last.source?.encoding.filter(|_| last.chose_encoding && is_open)
    }

    /// A row that the last batch may have submitted, and that would pass for a new one since it is now read otherwise.
    pub fn read_otherwise(&self, heading: &Heading, lines: &[Line]) -> Option<u32> {
        let (ledger, last) = self.0.first()?;
        let encoding = |heading: &Heading| heading.source.as_ref().map(|source| source.encoding.clone());
        if encoding(last) == encoding(heading) || ledger.status().is_ok_and(|batch| batch.succeeded == batch.rows) {
            return None;
        }
        let (entries, earlier): (_, Vec<_>) = (ledger.entries(), ledger.lines().collect());
        let [then, now] = [&earlier, lines].map(|lines| lines.iter().map(|line| &line.inputs).collect::<BTreeSet<_>>());
        let was_sent = |row| entries.get(&row).is_some_and(|it| it.has_succeeded() || it.flagged || it.is_running());
        let lost = earlier.iter().find(|line| was_sent(line.row) && !now.contains(&line.inputs));
        lost.filter(|_| !now.is_subset(&then)).map(|line| line.row)
    }

    /// A row that this batch would run, and of which a later batch has charge.
    pub fn taken_over(&self, ledger: &Ledger, again: &[u32]) -> Option<u32> {
        let later = self.0.iter().take_while(|(it, _)| it.id != ledger.id);
        let taken: BTreeSet<_> = later.flat_map(|(it, _)| it.lines()).map(|line| line.inputs).collect();
        let entries = ledger.entries();
        let is_due = |row: u32| again.contains(&row) || entries.get(&row).is_none_or(Entry::is_running);
        ledger.lines().find(|line| is_due(line.row) && taken.contains(&line.inputs)).map(|line| line.row)
    }
}

/// How many rows have the same inputs, and the entries of those that have started.
fn by_inputs(ledger: &Ledger) -> BTreeMap<Inputs, (usize, Vec<Entry>)> {
    let (mut entries, mut groups) = (ledger.entries(), BTreeMap::<_, (usize, Vec<_>)>::new());
    for line in ledger.lines() {
        let (count, started) = groups.entry(line.inputs).or_default();
        *count += 1;
        started.extend(entries.remove(&line.row));
    }
    groups
}

#[cfg(test)]
mod tests {
    use waymark_protocol::Outcome;

    use super::*;

    struct Home(tempfile::TempDir);

    /// Each letter is a row.
    fn file(name: &str, rows: &str) -> (Heading, Vec<Line>) {
        let line = |(row, no): (u32, char)| Line {
            row,
            inputs: Inputs::from([("no".into(), no.into())]),
            others: Default::default(),
        };
        let heading =
            Heading { file: name.into(), rows: rows.len() as u32, fingerprint: rows.into(), ..Heading::default() };
        (heading, (0..).zip(rows.chars()).map(line).collect())
    }

    impl Home {
        fn new() -> Self {
            Self(tempfile::tempdir().unwrap())
        }

        /// `+` succeeded, `?` is flagged and `.` waits.
        fn ran(&self, name: &str, rows: &str, marks: &str) -> Ledger {
            let (heading, lines) = file(name, rows);
            let entry = |(row, mark): (u32, char)| {
                let outcome = Some(if mark == '+' { Outcome::Verified } else { Outcome::Interrupted });
                (mark != '.').then_some(Entry { row, outcome, flagged: mark == '?', ..Entry::default() })
            };
            let entries: Vec<_> = (0..).zip(marks.chars()).filter_map(entry).collect();
            let started_at = Ledger::all(self.0.path()).len() as i64;
            Ledger::create(self.0.path(), &Heading { started_at, ..heading }, &lines, &entries).unwrap()
        }

        fn inherits(&self, name: &str, rows: &str) -> Inheritance {
            let (heading, lines) = file(name, rows);
            Lineage::of(self.0.path(), &heading).inheritance(&heading, &lines, false).unwrap()
        }

        fn marks(&self, name: &str, rows: &str) -> String {
            let mut marks = vec!['.'; rows.len()];
            for entry in self.inherits(name, rows).entries {
                marks[entry.row as usize] = if entry.flagged { '?' } else { '+' };
            }
            marks.into_iter().collect()
        }
    }

    #[test]
    fn a_namesake_leaves_an_unfinished_batch_as_it_was() {
        let home = Home::new();
        let first = home.ran("g.csv", "abc", "+?.");
        home.ran("g.csv", "z", "+");
        assert_eq!(home.inherits("g.csv", "abc").same.unwrap().id, first.id);
        assert_eq!(home.marks("g.csv", "dba"), ".?+");
        home.ran("g.csv", "acy", "+++");
        assert_eq!(home.marks("g.csv", "abc"), "+?+");
        assert_eq!(Lineage::of(home.0.path(), &first.heading().unwrap()).taken_over(&first, &[]), Some(2));
    }

    #[test]
    fn rows_are_remembered_when_taken_out_and_put_back_or_renamed() {
        let home = Home::new();
        home.ran("g.csv", "aabc", "++?.");
        home.ran("g.csv", "ac", "+.");
        assert_eq!(home.marks("g.csv", "aaabc"), "++.?.");
        assert_eq!(home.marks("copy.csv", "ac"), "+.");
        home.ran("copy.csv", "ac", "+?");
        assert_eq!(home.marks("g.csv", "cd"), "?.");
        assert_eq!(home.marks("another.csv", "ad"), "..");
    }

    #[test]
    fn a_sent_row_that_is_now_read_otherwise_is_noticed() {
        let home = Home::new();
        home.ran("g.csv", "abc", "++.");
        let lost = |rows| {
            let (heading, lines) = file("g.csv", rows);
            let heading = Heading { source: Some(Default::default()), ..heading };
            Lineage::of(home.0.path(), &heading).read_otherwise(&heading, &lines)
        };
        assert_eq!(["aBc", "abC", "c"].map(lost), [Some(1), None, None]);
    }

    #[test]
    fn rows_start_over_once_all_have_succeeded() {
        let home = Home::new();
        home.ran("g.csv", "ab", "+?");
        home.ran("g.csv", "ac", "++");
        let Inheritance { same, entries, repeated } = home.inherits("g.csv", "ac");
        assert!(same.is_none() && entries.is_empty() && repeated == 2);
    }
}
