//! The name of every annotation that we write or read. `docs/reference/annotations.md` describes each.

use super::plain::{Annotation, Flag};

/// The prefix of the annotations that this composition function defines.
pub const OUR_PREFIX: &str = "cloudfront.fn.crossplane.io/";

// Ours, on any object.

/// The key (composition resource name) of the resource that the object is, or belongs to. It also marks the object as
/// ours.
pub const PART_OF: Annotation = Annotation::new("cloudfront.fn.crossplane.io/part-of");
/// The resource stays in AWS when the object is dropped.
pub const ORPHAN: Flag = Flag::new("cloudfront.fn.crossplane.io/orphan");
/// The name of the EnvironmentConfig that the object was composed with.
pub const ENVIRONMENT_CONFIG: Annotation = Annotation::new("cloudfront.fn.crossplane.io/environment-config");

// Ours, on a Distribution.

/// The id of the existing distribution that the site has adopted.
pub const ADOPTED: Annotation = Annotation::new("cloudfront.fn.crossplane.io/adopted");
/// The token of our last request that the provider read an observe-only distribution again.
pub const REREAD: Annotation = Annotation::new("cloudfront.fn.crossplane.io/reread");
/// The web ACL that something outside the site has replaced. If the provider shows it again, the site must not go back
/// to it.
pub const REPLACED_WEB_ACL: Annotation = Annotation::new("cloudfront.fn.crossplane.io/replaced-web-acl");
/// On upjet: the distribution has not yet been deployed with all that its site wants.
pub const FIRST_ROLLOUT: Flag = Flag::new("cloudfront.fn.crossplane.io/first-rollout");
/// On upjet: an edit was undone, and its update may have begun.
pub const UNDONE: Flag = Flag::new("cloudfront.fn.crossplane.io/undone");
/// On ACK: the digest of the configuration whose lists are in CloudFront's order.
pub const IN_ORDER: Annotation = Annotation::new("cloudfront.fn.crossplane.io/in-order");
/// On ACK: we have made the object read-only to stop endless updates, and the user has not asked for that. A Bucket can
/// have this flag too.
pub const BRAKE: Flag = Flag::new("cloudfront.fn.crossplane.io/brake");

// Ours, on the site's other resources.

/// The object, such as a bucket's policy, is deleted with the site even when the bucket is left behind.
pub const GOES_WITH_SITE: Flag = Flag::new("cloudfront.fn.crossplane.io/goes-with-site");
/// The version of the code in a function's spec.
pub const CODE_DIGEST: Annotation = Annotation::new("cloudfront.fn.crossplane.io/code-digest");
/// The version of the rules in a web ACL's spec, or of the settings in an alarm's.
pub const CONTENT_DIGEST: Annotation = Annotation::new("cloudfront.fn.crossplane.io/content-digest");
/// New code replaces code that is live, and has not been seen to reach the edge.
pub const ARRIVING: Flag = Flag::new("cloudfront.fn.crossplane.io/arriving");
/// On ACK: we have emptied the function's runtime, so that ACK keeps reading its status.
pub const POLLING: Flag = Flag::new("cloudfront.fn.crossplane.io/polling");
/// The function's code contains the digest of a password.
pub const HOLDS_PASSWORD: Flag = Flag::new("cloudfront.fn.crossplane.io/holds-password");
/// On provider-aws: what a record's name pointed at before.
pub const REPLACED_RECORD: Annotation = Annotation::new("cloudfront.fn.crossplane.io/replaced-record");

// Ours, with a format. Only the files of this folder read and write them.

pub const AMENDED: Annotation = Annotation::new("cloudfront.fn.crossplane.io/amended");
pub const AS_SENT: Annotation = Annotation::new("cloudfront.fn.crossplane.io/as-sent");
pub const LEAVING_RECORDS: Annotation = Annotation::new("cloudfront.fn.crossplane.io/leaving-records");
pub const LEAVING_REFERRERS: Annotation = Annotation::new("cloudfront.fn.crossplane.io/leaving-referrers");
pub const OFFERED: Annotation = Annotation::new("cloudfront.fn.crossplane.io/offered");
pub const PROVIDER_CONFIG: Annotation = Annotation::new("cloudfront.fn.crossplane.io/provider-config");
pub const STABILIZED: Annotation = Annotation::new("cloudfront.fn.crossplane.io/stabilized");
pub const UNCONFIRMED: Annotation = Annotation::new("cloudfront.fn.crossplane.io/unconfirmed");

// Ours, and no longer set. `older_releases.rs` reads it.

pub const REACHED_BUCKET_ROOT: Flag = Flag::new("cloudfront.fn.crossplane.io/reached-bucket-root");

// Crossplane's.

pub const EXTERNAL_NAME: Annotation = Annotation::new("crossplane.io/external-name");
/// When the provider last created the resource.
pub const LAST_CREATION: Annotation = Annotation::new("crossplane.io/external-create-succeeded");
pub const PAUSED: Flag = Flag::new("crossplane.io/paused");

// ACK's.

pub const ADOPTION_FIELDS: Annotation = Annotation::new("services.k8s.aws/adoption-fields");
pub const ADOPTION_POLICY: Annotation = Annotation::new("services.k8s.aws/adoption-policy");
pub const AUTO_PUBLISH: Flag = Flag::new("cloudfront.services.k8s.aws/auto-publish");
pub const DELETION_POLICY: Annotation = Annotation::new("services.k8s.aws/deletion-policy");
/// Not a `Flag`, since ACK goes by the value, which someone else may have set to `false`.
pub const READ_ONLY: Annotation = Annotation::new("services.k8s.aws/read-only");
pub const REGION: Annotation = Annotation::new("services.k8s.aws/region");
