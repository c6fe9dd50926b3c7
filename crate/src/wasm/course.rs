//! The course's questions.
