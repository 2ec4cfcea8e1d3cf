//! The quickdash command, as a library.
