//! Checking the answers to the course's questions.
