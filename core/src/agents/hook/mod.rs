//! Parses a hook's input by the protocol of the client that sent it.

mod call;
mod event;
mod payload;

pub use self::call::HookCall;
pub(super) use self::event::Event;
pub use self::payload::HookPayload;
