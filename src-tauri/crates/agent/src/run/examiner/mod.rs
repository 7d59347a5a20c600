//! The examiner: a model that says what a task requires, what an action is for, and which evidence meets which
//! requirement. The judge checks whatever it says.

mod asking;
mod brief;
pub mod facts;
mod forms;
mod inquiries;

use std::time::Instant;

use tokio::sync::OnceCell;
use tokio::time::timeout;
use waymark_model::Provider;
use waymark_protocol::{ConnectionTest, Inquiry, Problem, ProblemCode};

pub(super) use self::inquiries::Inquiries;
use super::facts::RunFault;
use super::trial::TIME_TO_ANSWER;

pub struct Examiner {
    provider: Box<dyn Provider>,
    model: String,
    is_main_model: bool,
    reported_limit: OnceCell<Option<u32>>,
}

impl Examiner {
    pub fn new(provider: Box<dyn Provider>, model: &str, is_main_model: bool) -> Self {
        Self { provider, model: model.into(), is_main_model, reported_limit: OnceCell::new() }
    }

    /// One request as a run would make it.
    pub async fn test(&self) -> Result<ConnectionTest, Problem> {
        let request = forms::request(Inquiry::Intent, "The action: a click on \"Search\" sent POST /search.".into());
        let started = Instant::now();
        let reply = timeout(TIME_TO_ANSWER, self.provider.complete(&request, &|_| {})).await;
        let reply = reply.map_err(|_| Problem::new(ProblemCode::ModelUnreachable, RunFault::SilentModel))??;
        Ok(ConnectionTest { duration_ms: started.elapsed().as_millis() as u64, calls_tools: !reply.calls.is_empty() })
    }

    /// The main model's, unless this is another that reports its own.
    async fn context_limit(&self, main_limit: Option<usize>) -> Option<usize> {
        if self.is_main_model {
            return main_limit;
        }
        let reported = self.reported_limit.get_or_init(|| self.provider.context_limit()).await;
        reported.map(|limit| limit as usize).or(main_limit)
    }
}
