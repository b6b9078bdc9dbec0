//! What every source tells of its schedule. Each copies its deadline to a field `next_output` at the
//! end of a transition, since the clock is not at hand when a model is read from outside.

/// Goes in the source's own `impl`.
macro_rules! next_output_method {
    () => {
        /// The time of the next output. It is [`Time::NEVER`] if none is pending, or the run has not begun.
        #[must_use]
        pub fn next_output(&self) -> Time {
            self.next_output
        }
    };
}

/// Goes in its `impl Atomic`. Version 0 had no such field.
macro_rules! next_output_upgrade {
    () => {
        const VERSION: u32 = 1;

        #[cfg(feature = "serde")]
        fn upgrade(
            &mut self,
            earlier: &crate::save::Earlier<'_>,
        ) -> Result<(), crate::save::SaveError> {
            self.next_output = earlier.deadline();
            Ok(())
        }
    };
}

pub(crate) use {next_output_method, next_output_upgrade};
