//! What Mind Monitor, the OpenBCI GUI and home-made senders say about a brain.

use rosc::{OscMessage, OscType};

use super::{Fault, Outcome, number};
use crate::input::{Band, CHANNELS, Input, Reading, Source};

/// In the order that OpenBCI numbers them. Delta and gamma play no part in the activity.
const BANDS: [(&str, Option<Band>); 5] = [
    ("delta", None),
    ("theta", Some(Band::Theta)),
    ("alpha", Some(Band::Alpha)),
    ("beta", Some(Band::Beta)),
    ("gamma", None),
];

/// A message that is in order may still hold nothing that the show needs.
type Heard = Result<Option<Reading>, Fault>;

pub fn interpret(message: &OscMessage) -> Outcome {
    let (address, arguments) = (message.addr.as_str(), message.args.as_slice());
    // Both programs let their user choose how an address begins.
    let powers = address.find("/band-power/").or(address.find("/average-band-power/"));
    let readings = if let Some((_prefix, element)) = address.rsplit_once("/elements/") {
        Vec::from_iter(muse(element, arguments)?)
    } else if address == "/openbci" {
        older_open_bci(arguments)?
    } else if let Some(rest) = powers.map(|at| &address[at..]).or(address.strip_prefix("/openbci"))
    {
        Vec::from_iter(open_bci(rest, arguments)?)
    } else if address == "/hausgeist/activity" {
        let [activity] = numbers(arguments)?;
        vec![Reading::Activity(activity.clamp(0.0, 1.0))]
    } else {
        return Err(Fault::UnknownAddress);
    };
    Ok(readings.into_iter().map(Input::Headset).collect())
}

fn muse(element: &str, arguments: &[OscType]) -> Heard {
    let flag = || numbers(arguments).map(|[flag]| flag != 0.0);
    match element {
        "horseshoe" => {
            let contact = |fit: f32| ((3.0 - fit) / 2.0).clamp(0.0, 1.0);
            let sensors = numbers::<4>(arguments)?.map(contact);
            Ok(Some(Reading::Contact(sensors.iter().sum::<f32>() / 4.0)))
        }
        "touching_forehead" => Ok(Some(Reading::Worn(flag()?))),
        "blink" | "jaw_clench" => Ok(flag()?.then_some(Reading::Artefact)),
        _ => {
            let name = element.strip_suffix("_absolute");
            let known = BANDS.iter().find(|(band, _)| Some(*band) == name);
            let (_, band) = known.ok_or(Fault::UnknownAddress)?;
            let power = libm::exp10f(mean_of_sensors(arguments)?.clamp(-10.0, 10.0));
            Ok(band.map(|band| Reading::Power { source: Source::Muse, band, power }))
        }
    }
}

/// A sensor that has come loose may read NaN. The others still count.
fn mean_of_sensors(arguments: &[OscType]) -> Result<f32, Fault> {
    let is_loose = |argument: &&OscType| match argument {
        OscType::Float(value) => value.is_nan(),
        OscType::Double(value) => value.is_nan(),
        _ => false,
    };
    let sensors: Option<Vec<f32>> = arguments.iter().filter(|a| !is_loose(a)).map(number).collect();
    let sensors = sensors.filter(|sensors| !sensors.is_empty()).ok_or(Fault::BadArguments)?;
    Ok(sensors.iter().map(|sensor| sensor / sensors.len() as f32).sum())
}

/// GUI 5.1 sends every stream to one address, so only the arguments tell them apart.
fn older_open_bci(arguments: &[OscType]) -> Result<Vec<Reading>, Fault> {
    let numbers: Option<Vec<f32>> = arguments.iter().map(number).collect();
    match numbers.unwrap_or_default()[..] {
        [focus] if focus == 0.0 || focus == 1.0 => Ok(vec![Reading::Focus(focus == 1.0)]),
        ref powers @ [_, _, _, _, _] if powers.iter().all(|&power| power >= 0.0) => {
            let reading = |(&(_, band), &power): (&(&str, Option<Band>), &f32)| {
                Some(Reading::Power { source: Source::OpenBci, band: band?, power })
            };
            Ok(BANDS.iter().zip(powers).filter_map(reading).collect())
        }
        [channel, delta, theta, alpha, beta, gamma] => {
            channel_powers(channel as usize, [delta, theta, alpha, beta, gamma]).map(Vec::from_iter)
        }
        _ => Err(Fault::BadArguments),
    }
}

fn open_bci(rest: &str, arguments: &[OscType]) -> Heard {
    // The GUI never clears some messages' arguments, so the newest is the last.
    let newest = || arguments.last().and_then(number).ok_or(Fault::BadArguments);
    let index_after = |prefix| rest.strip_prefix(prefix)?.parse::<usize>().ok();
    if rest == "/focus" {
        Ok(Some(Reading::Focus(newest()? >= 0.5)))
    } else if let Some(channel) = index_after("/band-power/") {
        channel_powers(channel, numbers(arguments)?)
    } else if let Some((_, band)) = index_after("/average-band-power/").and_then(|i| BANDS.get(i)) {
        let power = Some(newest()?).filter(|&power| power >= 0.0).ok_or(Fault::BadArguments)?;
        Ok(band.map(|band| Reading::Power { source: Source::OpenBci, band, power }))
    } else {
        Err(Fault::UnknownAddress)
    }
}

fn channel_powers(channel: usize, powers: [f32; 5]) -> Heard {
    if channel >= CHANNELS || powers.iter().any(|&power| power < 0.0) {
        return Err(Fault::BadArguments);
    }
    let [_, theta, alpha, beta, _] = powers;
    let switched_on = theta + alpha + beta > 0.0;
    Ok(switched_on.then_some(Reading::Channel { channel: channel as u8, theta, alpha, beta }))
}

/// Exactly `N` finite numbers.
fn numbers<const N: usize>(arguments: &[OscType]) -> Result<[f32; N], Fault> {
    let numbers: Option<Vec<f32>> = arguments.iter().map(number).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or(Fault::BadArguments)
}
