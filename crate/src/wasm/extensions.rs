//! Cascade, and the views of recurrent and sequential networks.
