//! Taking changes back, and bringing them back.

pub(super) mod action;
pub(super) mod commands;
pub(super) mod ledger;
pub(super) mod retract;
pub(super) mod stacks;
