//! The rare things that a transition has to tell the run.

use crate::ErrorKind;
use crate::base::time::Rounding;

#[derive(Debug)]
pub(crate) enum Request {
    Stop,
    Fail(ErrorKind, String),
    CheckRounding(Rounding),
    /// The name of a log, and a row as JSON.
    #[cfg(feature = "study")]
    Log(&'static str, String),
}

/// The requests of one transition. Having none costs one word to set and to test, and a model
/// that holds for a short delay in each transition does not allocate.
#[derive(Debug, Default)]
pub(crate) enum Requests {
    #[default]
    None,
    CheckRounding(Rounding),
    #[allow(clippy::box_collection, reason = "keeps `Cx` small")]
    List(Box<Vec<Request>>),
}

impl Requests {
    /// By value, so that the `Cx` that holds the requests can stay in registers.
    #[cold]
    pub fn and(self, request: Request) -> Self {
        let mut list = match (self, &request) {
            (Self::None, Request::CheckRounding(delay)) => return Self::CheckRounding(*delay),
            (Self::None, _) => Box::default(),
            (Self::CheckRounding(first), _) => Box::new(vec![Request::CheckRounding(first)]),
            (Self::List(list), _) => list,
        };
        list.push(request);
        Self::List(list)
    }

    pub fn for_each(self, mut carry_out: impl FnMut(Request)) {
        match self {
            Self::None => {}
            Self::CheckRounding(delay) => carry_out(Request::CheckRounding(delay)),
            Self::List(list) => list.into_iter().for_each(carry_out),
        }
    }
}
