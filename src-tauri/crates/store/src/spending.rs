//! The tokens of each month, which the database adds up as replies are logged.

use waymark_protocol::{Spending, Usage};

use super::database::{Database, Error};

impl Database {
    pub fn spending(&mut self) -> Result<Vec<Spending>, Error> {
        let query = "SELECT month, model, input, output, cached FROM spending
            WHERE input + output > 0 ORDER BY month DESC, input + output DESC";
        let mut statement = self.connection.prepare_cached(query)?;
        let rows = statement.query_map([], |row| {
            let tokens = |name: &str| row.get::<_, f64>(name).map(|count| count as u64);
            let usage = Usage {
                input_tokens: tokens("input")?,
                output_tokens: tokens("output")?,
                cached_tokens: tokens("cached")?,
            };
            Ok(Spending { month: row.get("month")?, model: row.get("model")?, usage })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }
}
