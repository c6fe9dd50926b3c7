//! Importing, exporting and editing projects.
