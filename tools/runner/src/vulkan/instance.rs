//! Loads Vulkan, and listens to the validation layer.

use std::ffi::{CStr, c_void};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use ash::ext::debug_utils;
use ash::prelude::VkResult;
use ash::vk::{self, DebugUtilsMessageSeverityFlagsEXT as Severity};

use super::error::failed;
use super::{Result, VulkanError};

/// The newest version that ash knows. Later additions are reached through their extensions.
pub const API_VERSION: u32 = vk::API_VERSION_1_3;

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";
const NO_VALIDATION_LAYER: &str = "the validation layer cannot be loaded, so nothing is validated (Debian: vulkan-validationlayers)";
/// A warning about how the loader or the driver looks up functions, and so not about the run.
const LOOKUP_WARNING: &CStr = c"WARNING-vkGetDeviceProcAddr-device";

static LOADER: LazyLock<std::result::Result<ash::Entry, ash::LoadingError>> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    expose_libm();
    // SAFETY: the library is the system's Vulkan loader, and a static keeps it loaded for good.
    unsafe { ash::Entry::load() }
});

/// Held while an instance or a device is made or destroyed. When threads do that at once, Debian's
/// loader now and then finds no driver. NVIDIA's driver has crashed under concurrent runs too.
pub(super) fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Instance {
    pub raw: ash::Instance,
    messenger: Option<(debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    /// On the heap, since the messenger holds its address.
    log: Arc<Log>,
}

#[derive(Default)]
struct Log(Mutex<Messages>);

#[derive(Default)]
struct Messages {
    errors: Vec<String>,
    warnings: Vec<String>,
}

impl Instance {
    pub fn new(wants_validation: bool) -> Result<Self> {
        let entry = LOADER.as_ref().map_err(|error| VulkanError::NoLoader(error.to_string()))?;
        let log = Arc::new(Log::default());
        let mut validates = wants_validation;
        let mut created = create(entry, validates);
        if validates && matches!(created, Err(vk::Result::ERROR_LAYER_NOT_PRESENT)) {
            log.messages().warnings.push(NO_VALIDATION_LAYER.to_owned());
            validates = false;
            created = create(entry, validates);
        }
        let raw = created.map_err(|result| match result {
            vk::Result::ERROR_INCOMPATIBLE_DRIVER => VulkanError::NoDriver,
            _ => failed("vkCreateInstance")(result),
        })?;

        let mut instance = Self { raw, messenger: None, log };
        if validates {
            instance.listen(entry)?;
        }
        Ok(instance)
    }

    /// At least one device.
    pub fn physical_devices(&self) -> Result<Vec<vk::PhysicalDevice>> {
        let _turn = take_turn();
        // SAFETY: the instance is alive.
        match unsafe { self.raw.enumerate_physical_devices() } {
            Ok(handles) if !handles.is_empty() => Ok(handles),
            Ok(_) | Err(vk::Result::ERROR_INITIALIZATION_FAILED) => Err(VulkanError::NoDriver),
            Err(result) => Err(failed("vkEnumeratePhysicalDevices")(result)),
        }
    }

    /// Fails if the layer has seen an error, after which a driver may do anything.
    pub fn check_validation(&self) -> Result<()> {
        match &self.log.messages().errors[..] {
            [] => Ok(()),
            errors => Err(VulkanError::Validation(errors.to_vec())),
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        self.log.messages().warnings.clone()
    }

    fn listen(&mut self, entry: &ash::Entry) -> Result<()> {
        let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::ERROR | Severity::WARNING)
            .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
            .pfn_user_callback(Some(record))
            .user_data(Arc::as_ptr(&self.log).cast_mut().cast());
        let functions = debug_utils::Instance::new(entry, &self.raw);
        // SAFETY: the extension is enabled, and `drop` destroys the messenger before the log.
        let messenger = unsafe { functions.create_debug_utils_messenger(&info, None) }
            .map_err(failed("vkCreateDebugUtilsMessengerEXT"))?;
        self.messenger = Some((functions, messenger));
        Ok(())
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        let _turn = take_turn();
        // SAFETY: a device borrows its instance, so none is left.
        unsafe {
            if let Some((functions, messenger)) = self.messenger.take() {
                functions.destroy_debug_utils_messenger(messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

impl Log {
    fn messages(&self) -> MutexGuard<'_, Messages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// lavapipe's code for 16-bit floats calls `cosf` and its kin. It looks for them among the
/// process's global symbols only, and jumps to null if this program happens not to link libm.
#[cfg(target_os = "linux")]
fn expose_libm() {
    use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LAZY};
    // SAFETY: loading the C maths library runs no code that could affect this program.
    std::mem::forget(unsafe { Library::open(Some("libm.so.6"), RTLD_LAZY | RTLD_GLOBAL) });
}

fn create(entry: &ash::Entry, validates: bool) -> VkResult<ash::Instance> {
    let application = vk::ApplicationInfo::default().api_version(API_VERSION);
    let (layers, extensions) = ([VALIDATION_LAYER.as_ptr()], [debug_utils::NAME.as_ptr()]);
    let mut info = vk::InstanceCreateInfo::default().application_info(&application);
    if validates {
        info = info.enabled_layer_names(&layers).enabled_extension_names(&extensions);
    }
    let _turn = take_turn();
    // SAFETY: the names are static C strings.
    unsafe { entry.create_instance(&info, None) }
}

unsafe extern "system" fn record(
    severity: Severity,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    log: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: Vulkan passes a valid message, and the pointer that `listen` gave it.
    let (id, text, log) = unsafe {
        ((*data).message_id_name_as_c_str(), (*data).message_as_c_str(), &*log.cast::<Log>())
    };
    let text = text.unwrap_or_default().to_string_lossy().into_owned();
    match severity {
        Severity::ERROR => log.messages().errors.push(text),
        _ if id == Some(LOOKUP_WARNING) => {}
        _ => log.messages().warnings.push(text),
    }
    vk::FALSE
}
