//! The manual is held to the product.

mod figures;
mod pages;
