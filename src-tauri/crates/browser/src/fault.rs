/// Why a call on a page did not go through. Each message is fit for the first line of a reply.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the browser was closed")]
    Closed,
    #[error("a dialog is open; answer it with `dialog` first")]
    Dialog,
    #[error("the tab crashed")]
    Crashed,
    #[error("the page is not responding")]
    Hung,
    /// The document or tab that the call was meant for is no longer there.
    #[error("the page changed before the action could be done; look at it again")]
    Left,
    #[error("the browser said: {0}")]
    Protocol(String),
    #[error("{0}")]
    Refused(String),
}

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// Returns a refusal, formatted like `format!`.
macro_rules! refuse {
    ($($reason:tt)*) => {
        return Err($crate::fault::Fault::Refused(format!($($reason)*)))
    };
}
pub(crate) use refuse;
