//! The dashboard's engine with this example's plugins, for `quickdash dashboard --engine`.

// Naming a crate links it, and a linked plugin registers itself.
use quickdash_custom_method as _;
use quickdash_wasm as _;
