//! Management policies: what a provider may do to a resource.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Management {
    /// False for `["*"]` and for none, which leave each provider its own best choice.
    pub is_stated: bool,
    pub observe: bool,
    pub create: bool,
    pub update: bool,
    pub delete: bool,
    pub late_initialize: bool,
}

impl Management {
    pub const UNSET: Self = Self {
        is_stated: false,
        observe: true,
        create: true,
        update: true,
        delete: true,
        late_initialize: true,
    };
    pub const OBSERVE: Self = Self {
        is_stated: true,
        observe: true,
        create: false,
        update: false,
        delete: false,
        late_initialize: false,
    };

    /// One of the fifteen sets that Crossplane supports.
    pub fn parse(actions: &[&str]) -> Option<Self> {
        if actions.contains(&"*") {
            return (actions.len() == 1).then_some(Self::UNSET);
        }
        let [observe, create, update, delete, late_initialize] = Self::NAMES.map(|name| actions.contains(&name));
        let is_supported = if observe {
            create || !delete || !(update || late_initialize)
        } else {
            actions.is_empty()
        };
        is_supported.then_some(Self {
            is_stated: true,
            observe,
            create,
            update,
            delete,
            late_initialize,
        })
    }

    const NAMES: [&str; 5] = ["Observe", "Create", "Update", "Delete", "LateInitialize"];

    pub fn actions(self) -> Vec<&'static str> {
        let allowed = [
            self.observe,
            self.create,
            self.update,
            self.delete,
            self.late_initialize,
        ];
        Self::NAMES
            .into_iter()
            .zip(allowed)
            .filter_map(|(name, allowed)| allowed.then_some(name))
            .collect()
    }

    pub fn writes(self) -> bool {
        self.create || self.update
    }
}
