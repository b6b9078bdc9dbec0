//! Observers, filters and trace files.

mod failures;
mod filters;
mod formats;
mod observers;
mod office;
mod reader_limits;
mod readers;
