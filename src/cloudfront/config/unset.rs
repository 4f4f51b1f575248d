//! Keeps the digests that older releases stored valid when `Config` gains a field.

/// Whether serialisation skips a newer field. Annotations store digests of serialised configurations, so a newer field
/// is left out while it is unset.
pub fn is_unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
