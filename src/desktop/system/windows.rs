//! The console, the message box, the discrete GPU and a modern OpenGL context, on Windows.

mod session;

use std::io::{self, IsTerminal};
use std::mem::transmute;
use std::os::windows::io::AsRawHandle;
use std::ptr::null_mut;

use winapi::shared::minwindef::{BOOL, LPARAM, PROC, TRUE};
use winapi::shared::windef::{HDC, HGLRC, HWND, RECT};
use winapi::um::processenv::SetStdHandle;
use winapi::um::processthreadsapi::GetCurrentThreadId;
use winapi::um::winbase::{STD_ERROR_HANDLE, STD_OUTPUT_HANDLE};
use winapi::um::wincon::{FreeConsole, GetConsoleProcessList};
use winapi::um::wingdi::{wglGetCurrentDC, wglGetProcAddress, wglMakeCurrent};
use winapi::um::winuser::{self, GWLP_USERDATA, MB_ICONERROR, MB_SETFOREGROUND, MB_TOPMOST};

pub use self::session::Session;

// A laptop's driver picks the discrete GPU for an executable that exports these with the value 1.
// Rust exports nothing from an executable, so the linker is told directly.
std::arch::global_asm!(
    ".section .rdata,\"dr\"",
    ".balign 4",
    ".globl NvOptimusEnablement, AmdPowerXpressRequestHighPerformance",
    "NvOptimusEnablement: .long 1",
    "AmdPowerXpressRequestHighPerformance: .long 1",
    ".section .drectve,\"yn\"",
    ".ascii \" -export:NvOptimusEnablement,data\"",
    ".ascii \" -export:AmdPowerXpressRequestHighPerformance,data\"",
    ".text",
);

/// This is a console program, so that a terminal waits for it and gets its status. A double-click
/// makes a console for it alone, and that one is closed again.
pub fn leave_own_console() {
    let (mut processes, output_is_console) = ([0; 2], io::stdout().is_terminal());
    // SAFETY: the list has the stated length, and no other thread is printing yet.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 && io::stderr().is_terminal() {
            FreeConsole();
            // The old handles' numbers may be given to files later on.
            SetStdHandle(STD_ERROR_HANDLE, null_mut());
            if output_is_console {
                SetStdHandle(STD_OUTPUT_HANDLE, null_mut());
            }
        }
    }
}

/// Refuses the screen saver, and swaps miniquad's OpenGL 3.1 context for a 3.3 one if there is one.
pub fn prepare_window(vsync: bool, fullscreen: bool) {
    type CreateContext = unsafe extern "system" fn(HDC, HGLRC, *const i32) -> HGLRC;
    type SwapInterval = unsafe extern "system" fn(i32) -> BOOL;
    // Major version 3, minor version 3, the core profile.
    const ATTRIBUTES: [i32; 7] = [0x2091, 3, 0x2092, 3, 0x9126, 1, 0];
    // miniquad turns the saver away only once it has been told this, however the window opened.
    if fullscreen {
        miniquad::window::set_fullscreen(true);
    }
    // SAFETY: a context is current, and the types are those of WGL_ARB_create_context and
    // WGL_EXT_swap_control. Contexts on one device with one pixel format share their functions.
    unsafe {
        let create = wglGetProcAddress(c"wglCreateContextAttribsARB".as_ptr());
        let Some(create) = transmute::<PROC, Option<CreateContext>>(create) else { return };
        let device = wglGetCurrentDC();
        let context = create(device, null_mut(), ATTRIBUTES.as_ptr());
        if !context.is_null() && wglMakeCurrent(device, context) == TRUE {
            let swap = wglGetProcAddress(c"wglSwapIntervalEXT".as_ptr());
            transmute::<PROC, Option<SwapInterval>>(swap).map(|swap| swap(vsync.into()));
        }
    }
}

/// miniquad divides the size by the desktop's scale and multiplies it again, and truncates both
/// times: at 150%, 2560 pixels come back as 2559.
pub fn window_size() -> Option<(u32, u32)> {
    let mut inside = RECT { left: 0, top: 0, right: 0, bottom: 0 };
    // SAFETY: the rectangle outlives the call, which fails if there is no window.
    let found =
        unsafe { winuser::GetClientRect(winuser::WindowFromDC(wglGetCurrentDC()), &mut inside) };
    (found != 0).then_some((inside.right as u32, inside.bottom as u32))
}

/// Shows an error in a message box, if it had nowhere else to go.
pub fn show_fatal_error(text: &str) {
    /// A window that outlived a panic would cover the box, and its handler is gone.
    unsafe extern "system" fn destroy(window: HWND, _: LPARAM) -> BOOL {
        // SAFETY: the window is this thread's own.
        unsafe {
            winuser::SetWindowLongPtrA(window, GWLP_USERDATA, 0);
            winuser::DestroyWindow(window);
        }
        TRUE
    }

    if !io::stderr().as_raw_handle().is_null() {
        return;
    }
    let [text, title] = [text, "Hausgeist cannot go on"]
        .map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
    let style = MB_ICONERROR | MB_SETFOREGROUND | MB_TOPMOST;
    // SAFETY: both strings end in a zero and outlive the call.
    unsafe {
        winuser::EnumThreadWindows(GetCurrentThreadId(), Some(destroy), 0);
        winuser::ShowCursor(TRUE);
        winuser::MessageBoxW(null_mut(), text.as_ptr(), title.as_ptr(), style);
    }
}
