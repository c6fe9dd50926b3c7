//! What the hidden units have learned.
