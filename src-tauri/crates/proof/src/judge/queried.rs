//! The output check of a result that a query gave. Code drew its values from the lists, so none is looked for again.

use waymark_protocol::registry::Finish;
use waymark_protocol::{Author, Check, CheckResult, Record};

use super::facts::Queried;

/// None for any other check or result.
pub fn judge(author: Author, check: &Check, request: &Finish) -> Option<CheckResult> {
    let (Check::Output { fields }, Some(_)) = (check, &request.origin.sources) else { return None };
    // A routine's query has proved itself, so that a day on which it finds nothing is a result.
    if author == Author::Routine && request.data.iter().all(|record| record.values().all(|value| value.is_null())) {
        return Some(CheckResult::new(check.clone(), author, true, Queried::Drawn { records: request.data.len() }));
    }
    let first = request.data.first()?;
    let fault = |field: &String| {
        let (is_gap, field) = (|record: &Record| record[field].is_null(), field.clone());
        if !first.contains_key(&field) {
            Some(Queried::NoColumn { field, columns: first.keys().cloned().collect() })
        } else if request.data.iter().all(is_gap) {
            Some(Queried::AllGaps { field })
        } else {
            (request.computed.contains(&field) && author != Author::Model).then_some(Queried::Literal { field })
        }
    };
    let fault = fields.iter().find_map(fault);
    let (met, drawn) = (fault.is_none(), Queried::Drawn { records: request.data.len() });
    Some(CheckResult::new(check.clone(), author, met, fault.unwrap_or(drawn)))
}
