//! The enumerations of CloudFront that our decisions depend on.
//!
//! Each enum keeps an unknown value in `Other`, so that a value newer than this code survives a round trip.

use serde::{Serialize, Serializer};

use crate::cloudfront::text::Text;

macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name {
            $($variant,)*
            /// A value that this code does not know. Empty if no value is stated.
            Other(Text),
        }

        impl $name {
            #[allow(dead_code, reason = "not every choice is listed in a schema")]
            pub const WORDS: &[&str] = &[$($word),*];

            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $word,)*
                    Self::Other(word) => word,
                }
            }
        }

        impl From<&str> for $name {
            fn from(word: &str) -> Self {
                match word {
                    $($word => Self::$variant,)*
                    other => Self::Other(other.into()),
                }
            }
        }

        impl From<Text> for $name {
            fn from(word: Text) -> Self {
                word.as_str().into()
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::Other(Text::default())
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }
    };
}

choice! {
    /// What becomes of a visitor's request over plain HTTP.
    ViewerProtocolPolicy {
        AllowAll = "allow-all",
        HttpsOnly = "https-only",
        RedirectToHttps = "redirect-to-https",
    }
}

choice! {
    /// The protocol that CloudFront uses to reach a custom origin.
    OriginProtocolPolicy {
        HttpOnly = "http-only",
        HttpsOnly = "https-only",
        MatchViewer = "match-viewer",
    }
}

choice! {
    /// Which cookies legacy caching forwards.
    ForwardedCookies {
        None = "none",
        All = "all",
        Listed = "whitelist",
    }
}

choice! {
    /// What a geo restriction does with the countries that it lists.
    GeoRule {
        Allow = "whitelist",
        Deny = "blacklist",
    }
}

choice! {
    /// Whether a visitor has to show a client certificate.
    ViewerMtlsMode {
        Required = "required",
        Optional = "optional",
        Passthrough = "passthrough",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_survives_a_round_trip() {
        assert_eq!(GeoRule::from("whitelist"), GeoRule::Allow);
        for word in ["whitelist", "blacklist", "a-newer-word", ""] {
            assert_eq!(GeoRule::from(word).as_str(), word);
        }
    }
}
