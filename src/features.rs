//! The Cargo features, so that a build can say which of them it lacks.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Feature {
    name: &'static str,
    pub(crate) is_built: bool,
}

pub(crate) const CLASSROOM: Feature = Feature {
    name: "classroom",
    is_built: cfg!(feature = "classroom"),
};
pub(crate) const CLUSTER: Feature = Feature {
    name: "cluster",
    is_built: cfg!(feature = "cluster"),
};
pub(crate) const LOAD: Feature = Feature {
    name: "load",
    is_built: cfg!(feature = "load"),
};
pub(crate) const CHECK: Feature = Feature {
    name: "check",
    is_built: cfg!(feature = "check"),
};

impl Feature {
    /// The message for a command, flag or setting that needs this feature.
    pub(crate) fn left_out(self, what: &str) -> String {
        let name = self.name;
        format!(
            "{what} needs the {name} feature, which was left out of this build. To have it, build with --features {name}"
        )
    }
}
