//! Catching a panic, so that it can be returned as an error.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Makes `call`, and sets `has_panicked` if it panics.
#[inline(always)]
pub(crate) fn noting_panic<T>(has_panicked: &mut bool, call: impl FnOnce() -> T) -> T {
    struct SetOnDrop<'a>(&'a mut bool);

    impl Drop for SetOnDrop<'_> {
        fn drop(&mut self) {
            *self.0 = true;
        }
    }
    let unwinding = SetOnDrop(has_panicked);
    let result = call();
    std::mem::forget(unwinding);
    result
}

/// A panic that was caught.
pub(crate) struct Panic {
    pub message: String,
}

impl Panic {
    pub fn catch<T>(call: impl FnOnce() -> T) -> Result<T, Self> {
        catch_unwind(AssertUnwindSafe(call)).map_err(|payload| {
            let formatted = payload.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(payload.downcast_ref::<&str>().copied());
            Self { message: message.unwrap_or("no message").to_owned() }
        })
    }

    pub fn cause(&self) -> String {
        format!("it panicked: {}", self.message)
    }
}
