//! Compiles and runs the code in the README and the manual.
#![cfg(doctest)]

#[doc = include_str!("atomic-models.md")]
mod atomic_models {}

#[doc = include_str!("blocks.md")]
mod blocks {}

#[doc = include_str!("continuous.md")]
mod continuous {}

#[doc = include_str!("data.md")]
mod data {}

#[doc = include_str!("decisions.md")]
mod decisions {}

#[doc = include_str!("diagrams.md")]
mod diagrams {}

#[doc = include_str!("distributions.md")]
mod distributions {}

#[doc = include_str!("errors.md")]
mod errors {}

#[doc = include_str!("generators.md")]
mod generators {}

#[doc = include_str!("limits.md")]
mod limits {}

#[doc = include_str!("networks.md")]
mod networks {}

#[doc = include_str!("own-blocks.md")]
mod own_blocks {}

#[doc = include_str!("processes.md")]
mod processes {}

#[doc = include_str!("periods-and-logs.md")]
mod periods_and_logs {}

#[doc = include_str!("real-time.md")]
mod real_time {}

#[doc = include_str!("running.md")]
mod running {}

#[doc = include_str!("saving.md")]
mod saving {}

#[doc = include_str!("statistics.md")]
mod statistics {}

#[doc = include_str!("structure.md")]
mod structure {}

#[doc = include_str!("studies.md")]
mod studies {}

#[doc = include_str!("traces.md")]
mod traces {}

#[doc = include_str!("tutorial.md")]
mod tutorial {}

#[doc = include_str!("wiring.md")]
mod wiring {}

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("../devs-runtime/README.md")]
mod packaged_readme {}
