//! Many runs of one problem, and their statistics.
