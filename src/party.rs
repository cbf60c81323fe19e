//! The party at which the film is shown, and whom it greets. They change only the picture.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Party {
    pub name: Option<String>,
    pub greetings: Vec<String>,
}

/// As a tape has it.
#[derive(Deserialize)]
struct Unchecked {
    name: Option<String>,
    #[serde(default)]
    greetings: Vec<String>,
}

impl Party {
    /// In letters.
    pub const LONGEST_NAME: usize = 60;
    pub const LONGEST_GREETING: usize = 30;
    const MOST_GREETINGS: usize = 24;

    pub fn new(name: Option<String>, greetings: Vec<String>) -> Result<Self, String> {
        let (count, most) = (greetings.len(), Self::MOST_GREETINGS);
        if count > most {
            return Err(format!("there are {count} greetings, and the street has room for {most}"));
        }
        name.iter().try_for_each(|name| Self::fits(name, Self::LONGEST_NAME))?;
        greetings.iter().try_for_each(|text| Self::fits(text, Self::LONGEST_GREETING))?;
        Ok(Self { name, greetings })
    }

    pub fn fits(text: &str, longest: usize) -> Result<(), String> {
        match text.chars().count() {
            count if (1..=longest).contains(&count) => Ok(()),
            count => Err(format!("it has {count} letters, and must have 1 to {longest}")),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl TryFrom<Unchecked> for Party {
    type Error = String;

    fn try_from(Unchecked { name, greetings }: Unchecked) -> Result<Self, String> {
        Self::new(name, greetings)
    }
}
