//! Stand-ins for the features that this build lacks. Each has the items that [`assembly`](crate::assembly)
//! uses of the real module, so that no function there needs a `#[cfg]`.

#[cfg(not(feature = "classroom"))]
pub(crate) mod classroom;
#[cfg(not(feature = "cluster"))]
pub(crate) mod cluster;
