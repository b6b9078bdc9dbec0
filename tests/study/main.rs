//! Statistics and studies.

mod auto_warm_up;
mod classes;
mod cluster;
mod desk;
mod incomplete;
mod inputs;
mod intervals;
mod large;
mod launch;
mod leftovers;
mod library;
mod lists;
mod logs;
mod measures;
mod names;
mod periods;
mod program;
mod quantiles;
mod report;
mod resume;
mod same_files;
mod search;
mod search_program;
mod service_levels;
mod staffing;
mod warm_up;
