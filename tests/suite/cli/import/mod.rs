//! `import`.

mod round_trip;
mod validity;
