//! Each provider reaches its fixed point, and then stays quiet.

mod bug_reports;
mod churn;
mod edits;
mod models;
mod quirks;
mod recordings;
mod stabilize;
mod templates;
