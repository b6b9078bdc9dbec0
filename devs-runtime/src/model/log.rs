//! Rows that a model logs for a study.

use super::{Cx, Request};
use crate::{ErrorKind, Time};
use serde::Serialize;
use std::mem::take;

/// Takes a log's name, the time, the model's path and a row as JSON, or says why it cannot.
pub(crate) type LogSink = Box<dyn Fn(&str, Time, &str, &str) -> Result<(), String> + Send + Sync>;

impl Cx {
    /// Adds a row to the log `name`, if the study was asked for [logs](crate::study::Study::log) and
    /// the warm-up is over. Otherwise it does nothing. The row is a struct with a field for each column.
    ///
    /// ```
    /// # use devs_runtime::prelude::*;
    /// #[derive(serde::Serialize)]
    /// struct Sale { items: u32 }
    ///
    /// #[atomic]
    /// struct Till { #[input] basket: u32 }
    ///
    /// impl Atomic for Till {
    ///     fn external(&mut self, input: &mut Self::Inputs, cx: &mut Cx) {
    ///         input.basket.drain().for_each(|items| cx.log("sales", &Sale { items }));
    ///     }
    /// }
    /// ```
    #[inline]
    pub fn log(&mut self, name: &'static str, row: &impl Serialize) {
        if self.is_logging() {
            self.requests = take(&mut self.requests).and(request(name, row));
        }
    }

    /// Whether [`log`](Self::log) would keep a row now, for a row that is costly to make.
    #[inline]
    #[must_use]
    pub fn is_logging(&self) -> bool {
        self.now >= self.logs_from
    }
}

#[cold]
fn request(name: &'static str, row: &impl Serialize) -> Request {
    match serde_json::to_string(row) {
        Ok(row) => Request::Log(name, row),
        Err(error) => Request::Fail(ErrorKind::Model, format!("cannot log to `{name}`: {error}")),
    }
}
