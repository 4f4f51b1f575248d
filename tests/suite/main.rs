//! The function from outside: as Crossplane, a provider and a person at a terminal meet it.

mod model;
mod support;

mod adoption;
mod churn;
mod edits;
mod faults;
mod life;
mod models;
mod parameters;
mod protocol;
mod random;
mod refusals;
mod render;
mod reports;
mod scripts;
mod serving;
mod spelling;
