//! Schedulers that learn where training jobs should go.
