//! Screens, the screen saver and the keyboard's layout on X11, over a connection of our own.

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _, EventMask, ScreenSaver,
    Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use xkeysym::Keysym;

use super::Monitor;

/// X numbers a key by its scan code plus this.
const FIRST_KEYCODE: u32 = 8;
/// A window lies no deeper than this in a window manager's frames.
const DEEPEST: u32 = 4;

pub struct Session {
    connection: RustConnection,
    root: Window,
}

impl Session {
    pub fn connect() -> Result<Self> {
        let (connection, screen) = x11rb::connect(None)?;
        Ok(Self { root: connection.setup().roots[screen].root, connection })
    }

    pub fn monitors(&self) -> Result<Vec<Monitor>> {
        let found = self.connection.randr_get_monitors(self.root, true)?.reply()?.monitors;
        let described = found.iter().map(|monitor| {
            let name = self.connection.get_atom_name(monitor.name)?.reply()?.name;
            Ok(Monitor {
                name: String::from_utf8_lossy(&name).into(),
                is_primary: monitor.primary,
                corner: (monitor.x.into(), monitor.y.into()),
                size: (monitor.width.into(), monitor.height.into()),
            })
        });
        described.collect()
    }

    /// Fills the screen with the window of this class, or centres it there at its `windowed` size.
    /// miniquad keeps the window's id to itself, and its own full screen forgets the position.
    pub fn place(&self, class: &str, on: &Monitor, windowed: Option<(u32, u32)>) -> Result<()> {
        let (width, height) = windowed.unwrap_or(on.size);
        let (x, y) = on.centred((width, height));
        let area = ConfigureWindowAux::new().x(x).y(y).width(width).height(height);
        for window in self.windows_of(class, self.root, DEEPEST) {
            self.connection.configure_window(window, &area)?;
            if windowed.is_none() {
                self.ask_for_full_screen(window)?;
            }
        }
        Ok(self.connection.sync()?)
    }

    fn ask_for_full_screen(&self, window: Window) -> Result<()> {
        const ADD: u32 = 1;
        let atom = |name: &str| -> Result<u32> {
            Ok(self.connection.intern_atom(false, name.as_bytes())?.reply()?.atom)
        };
        let change = [ADD, atom("_NET_WM_STATE_FULLSCREEN")?, 0, 0, 0];
        let event = ClientMessageEvent::new(32, window, atom("_NET_WM_STATE")?, change);
        let managers = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.connection.send_event(false, self.root, managers, event)?;
        Ok(())
    }

    /// Other programs' windows may close during the search, so a failure only ends that branch.
    fn windows_of(&self, class: &str, window: Window, depth: u32) -> Vec<Window> {
        let names =
            self.connection.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::ANY, 0, 64);
        let names = names.ok().and_then(|asked| asked.reply().ok()).unwrap_or_default().value;
        if names.split(|&byte| byte == 0).next() == Some(class.as_bytes()) {
            return vec![window];
        }
        let tree = (depth > 0).then(|| self.connection.query_tree(window).ok()?.reply().ok());
        let children = tree.flatten().unwrap_or_default().children;
        children.into_iter().flat_map(|child| self.windows_of(class, child, depth - 1)).collect()
    }

    /// Counts as somebody at the keys, for the saver and for whatever else watches the idle time.
    pub fn keep_awake(&self) {
        let reset = self.connection.force_screen_saver(ScreenSaver::RESET);
        let _ = reset.and_then(|_| self.connection.flush());
    }

    /// The place of the key that types this character, on any of the layouts that are loaded.
    pub fn scan_code(&self, character: char) -> Option<u32> {
        let (first, last) =
            (self.connection.setup().min_keycode, self.connection.setup().max_keycode);
        let keys = self.connection.get_keyboard_mapping(first, last - first + 1).ok()?;
        let keys = keys.reply().ok()?;
        let levels = usize::from(keys.keysyms_per_keycode);
        let symbols = keys.keysyms.iter().enumerate();
        let matches =
            symbols.filter(|(_, symbol)| Keysym::new(**symbol).key_char() == Some(character));
        let (index, _) = matches.min_by_key(|(index, _)| index % levels)?;
        (u32::from(first) + (index / levels) as u32).checked_sub(FIRST_KEYCODE)
    }
}
