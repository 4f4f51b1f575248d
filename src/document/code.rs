//! What kind of trouble a diagnostic tells of, and how grave it is. Decisions go by these, never by wording.

/// What follows if nothing is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Refused,
    Overridden,
    GenerationClimbs,
    UpdatesForEver,
    /// It is accepted and may well be quiet.
    Warning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Code {
    /// No such field exists.
    UnknownField,
    /// A list states its `quantity`, which the providers count themselves.
    Quantity,
    /// Text in place of a number, or the like.
    WrongType,
    /// A value outside its range or its choices.
    NotAllowed,
    /// A name, id or pattern that breaks its syntax.
    Malformed,
    Missing,
    Duplicate,
    RepeatedKey,
    /// A name that refers to nothing.
    Undefined,
    /// Two settings that do not go together.
    Conflict,
    /// A limit that cannot be raised.
    OverLimit,
    /// A default quota, which AWS raises on request.
    OverQuota,

    /// The platform's rules do not let a site state this.
    Forbidden,
    /// The platform enforces another value.
    Overridden,

    /// A parameter that does nothing for this site.
    NoEffect,
    /// A setting that works, but hardly as it was meant.
    Surprising,
    /// An earlier behavior takes all of this one's requests.
    Unreachable,
    /// An earlier behavior serves guarded files without their guard.
    Bypassed,
    /// Requests will fail, at the edge or at the origin.
    CannotServe,
    /// The cache can give one visitor what was meant for another.
    SharedPage,
    /// The edit would strand or delete what is live.
    CannotMove,

    /// The provider, the region or this Crossplane does not have it.
    Unsupported,
    /// The provider cannot make this edit, so the live value is kept.
    Held,
    /// The provider writes this field into the spec, and the Composition undoes that.
    Refilled,
    /// The provider reads back something other than what was sent.
    ReadBackDiffers,
    /// The provider compares by position, and CloudFront has its own order.
    ListOrder,
    /// Something other than the Composition writes this field.
    ForeignWrite,
    /// A part that cannot be checked offline.
    Unchecked,
    /// A fault of this function.
    Internal,
}
