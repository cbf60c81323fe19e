//! Screens, the screen saver and the keyboard's layout on Windows.

use std::mem::zeroed;
use std::ptr::{null, null_mut};

use anyhow::{Result, ensure};
use winapi::shared::minwindef::{BOOL, LPARAM, TRUE};
use winapi::shared::windef::{HDC, HMONITOR, LPRECT};
use winapi::um::shellscalingapi::{PROCESS_PER_MONITOR_DPI_AWARE, SetProcessDpiAwareness};
use winapi::um::winbase::SetThreadExecutionState;
use winapi::um::wingdi::wglGetCurrentDC;
use winapi::um::winnt::{ES_DISPLAY_REQUIRED, ES_SYSTEM_REQUIRED};
use winapi::um::winuser::{self, MONITORINFOEXW, MONITORINFOF_PRIMARY};

use crate::desktop::system::Monitor;

pub struct Session;

impl Session {
    pub fn connect() -> Result<Self> {
        Ok(Self)
    }

    /// Before any window opens, because that settles how the process is scaled.
    pub fn monitors(&self) -> Result<Vec<Monitor>> {
        unsafe extern "system" fn note(handle: HMONITOR, _: HDC, _: LPRECT, list: LPARAM) -> BOOL {
            // SAFETY: zeroes are a valid record, whose stated size tells Windows that it has room
            // for the name. `list` is the vector below, which nothing else uses meanwhile.
            unsafe {
                let mut info: MONITORINFOEXW = zeroed();
                info.cbSize = size_of::<MONITORINFOEXW>() as u32;
                if winuser::GetMonitorInfoW(handle, (&raw mut info).cast()) != 0 {
                    (*(list as *mut Vec<Monitor>)).push(describe(&info));
                }
            }
            TRUE
        }

        let mut monitors: Vec<Monitor> = Vec::new();
        // SAFETY: the vector outlives the call, and `note` is called only during it.
        unsafe {
            // miniquad asks only for the primary screen's scale, and Windows would then stretch
            // the picture on a screen with another. The first request of a process stands.
            SetProcessDpiAwareness(PROCESS_PER_MONITOR_DPI_AWARE);
            let list = &raw mut monitors as LPARAM;
            winuser::EnumDisplayMonitors(null_mut(), null(), Some(note), list);
        }
        Ok(monitors)
    }

    /// Fills the screen with this thread's window, or centres it there at its `windowed` size.
    pub fn place(&self, _class: &str, on: &Monitor, windowed: Option<(u32, u32)>) -> Result<()> {
        let (width, height) = windowed.unwrap_or(on.size);
        let (x, y) = on.centred((width, height));
        let flags = if windowed.is_some() { winuser::SWP_NOSIZE } else { 0 };
        // SAFETY: the call fails if there is no window.
        let moved = unsafe {
            let window = winuser::WindowFromDC(wglGetCurrentDC());
            winuser::SetWindowPos(
                window,
                winuser::HWND_TOP,
                x,
                y,
                width as i32,
                height as i32,
                flags,
            )
        };
        ensure!(moved != 0, std::io::Error::last_os_error());
        Ok(())
    }

    /// Starts the idle timers of the display and of the system again.
    pub fn keep_awake(&self) {
        // SAFETY: it takes only flags.
        unsafe { SetThreadExecutionState(ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED) };
    }

    /// The place of the key that types this character, on the current layout.
    pub fn scan_code(&self, character: char) -> Option<u32> {
        let unit = u16::try_from(u32::from(character)).ok()?;
        // SAFETY: both take only numbers. The first has the key in its low byte, or is -1.
        unsafe {
            let key = u16::try_from(winuser::VkKeyScanW(unit)).ok()?;
            Some(winuser::MapVirtualKeyW(u32::from(key & 0xff), winuser::MAPVK_VK_TO_VSC))
        }
    }
}

fn describe(info: &MONITORINFOEXW) -> Monitor {
    let (area, name) = (info.rcMonitor, String::from_utf16_lossy(&info.szDevice));
    Monitor {
        name: name.split('\0').next().unwrap_or_default().trim_start_matches(r"\\.\").into(),
        is_primary: info.dwFlags & MONITORINFOF_PRIMARY != 0,
        corner: (area.left, area.top),
        size: ((area.right - area.left) as u32, (area.bottom - area.top) as u32),
    }
}
