//! How large a config may be. Past a limit it is refused before it costs much time or memory.

/// The bytes of one file.
pub const FILE_BYTES: usize = 16 << 20;
/// The keys and values of one file, with its aliases expanded.
pub const NODES: usize = 1_000_000;
/// The bytes of text in one file, with its aliases expanded.
pub const TEXT_BYTES: usize = 32 << 20;
/// How deep lists and mappings, or a regex's groups, may nest.
pub const DEPTH: usize = 32;
/// The bytes of one regex as typed.
pub const REGEX_LENGTH: usize = 256 << 10;
/// The bytes of all of a catalogue's regexes once compiled, with each `{n}` written out.
pub const COMPILED_REGEX_BYTES: usize = 64 << 20;
