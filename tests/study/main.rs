//! Statistics and studies.

mod classes;
mod cluster;
mod desk;
mod incomplete;
mod inputs;
mod intervals;
mod launch;
mod leftovers;
mod library;
mod measures;
mod periods;
mod program;
mod quantiles;
mod report;
mod resume;
mod same_files;
mod service_levels;
mod warm_up;
