/* Windows has two ways to confine a program that need no administrator.
 *
 * An AppContainer has no network, and can open only the system's files and those that name it in
 * their access lists. It holds a compiled program, which needs nothing else.
 *
 * A compiler or an interpreter is installed where a container may not read, and we may not change
 * that. So it gets the user's own token, with no privileges and at low integrity. It can then
 * change only the files and processes that are labelled low, but it can still read and connect.
 *
 * Either way, a folder is opened to a program only while that runs. */
#include "os/windows/launch.h"

#include <aclapi.h>
#include <sddl.h>
#include <stdio.h>

enum {
    PROFILE_NAME_SIZE = 64,
    MAY_READ = FILE_GENERIC_READ | FILE_EXECUTE,
    MAY_CHANGE = MAY_READ | FILE_GENERIC_WRITE | DELETE,
};

/* Mandatory labels that files and folders inherit, and that forbid writing from a lower level. */
#define LOW_LABEL L"S:(ML;OICI;NW;;;LW)"
#define MEDIUM_LABEL L"S:(ML;OICI;NW;;;ME)"

const char *const sandbox_probe[] = {
    "cmd", "/d", "/c", "echo", "x>ran&echo", "x>..\\escaped&type", "..\\secret", NULL,
};

typedef void any_function(void);
typedef HRESULT WINAPI create_profile(PCWSTR, PCWSTR, PCWSTR, PSID_AND_ATTRIBUTES, DWORD, PSID *);
typedef HRESULT WINAPI delete_profile(PCWSTR);

/* Windows 7 has no containers, and would not start a program that was linked with them. */
static any_function *find_function(const char *name)
{
    HMODULE library = LoadLibraryExW(L"userenv.dll", NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
    return library != NULL ? (any_function *)GetProcAddress(library, name) : NULL;
}

/* Removes the slot's profile with its storage, if there is one, and gives its name. */
static void delete_container(int slot, wchar_t name[PROFILE_NAME_SIZE])
{
    swprintf(name, PROFILE_NAME_SIZE, L"fourline.%lu.%d", GetCurrentProcessId(), slot);
    delete_profile *delete = (delete_profile *)find_function("DeleteAppContainerProfile");
    if (delete != NULL) {
        (void)delete (name); /* One that stays only takes some room. */
    }
}

static bool make_container(int slot, PSID *container)
{
    wchar_t name[PROFILE_NAME_SIZE];
    delete_container(slot, name); /* A process that was killed may have had the same number. */
    create_profile *create = (create_profile *)find_function("CreateAppContainerProfile");
    if (create == NULL || FAILED(create(name, name, name, NULL, 0, container))) {
        *container = NULL;
        errno = ENOSYS;
    }
    return *container != NULL;
}

/* A process needs no privilege to start another with a restricted copy of its own token. */
static bool make_low_token(HANDLE *token)
{
    SID low = {SID_REVISION, 1, {SECURITY_MANDATORY_LABEL_AUTHORITY}, {SECURITY_MANDATORY_LOW_RID}};
    TOKEN_MANDATORY_LABEL level = {{&low, SE_GROUP_INTEGRITY}};
    DWORD access = TOKEN_DUPLICATE | TOKEN_QUERY | TOKEN_ASSIGN_PRIMARY | TOKEN_ADJUST_DEFAULT;
    HANDLE own = NULL;
    bool made =
        OpenProcessToken(GetCurrentProcess(), access, &own) &&
        CreateRestrictedToken(own, DISABLE_MAX_PRIVILEGE, 0, NULL, 0, NULL, 0, NULL, token) &&
        SetTokenInformation(*token, TokenIntegrityLevel, &level, sizeof level + sizeof low);
    if (!made) {
        set_errno();
        close_if_open(token);
    }
    close_if_open(&own);
    return made;
}

/* The functions for access lists return their error, where the others set it. */
static bool has_worked(DWORD error)
{
    SetLastError(error);
    return error == ERROR_SUCCESS || set_errno();
}

static bool set_label(const char *path, const wchar_t *label)
{
    wchar_t wide[PATH_SIZE];
    PSECURITY_DESCRIPTOR parsed = NULL;
    PACL list = NULL;
    BOOL is_present = FALSE;
    BOOL is_default = FALSE;
    bool set = to_path(wide, path) &&
               ((ConvertStringSecurityDescriptorToSecurityDescriptorW(label, SDDL_REVISION_1,
                                                                      &parsed, NULL) &&
                 GetSecurityDescriptorSacl(parsed, &is_present, &list, &is_default)) ||
                set_errno()) &&
               has_worked(SetNamedSecurityInfoW(wide, SE_FILE_OBJECT, LABEL_SECURITY_INFORMATION,
                                                NULL, NULL, NULL, list));
    LocalFree(parsed);
    return set;
}

/* With no rights, the container is taken off the path's list. */
static bool set_rights(const char *path, PSID container, DWORD rights)
{
    EXPLICIT_ACCESS_W entry = {
        .grfAccessPermissions = rights,
        .grfAccessMode = rights != 0 ? GRANT_ACCESS : REVOKE_ACCESS,
        .grfInheritance = SUB_CONTAINERS_AND_OBJECTS_INHERIT,
        .Trustee = {.TrusteeForm = TRUSTEE_IS_SID, .ptstrName = container},
    };
    wchar_t wide[PATH_SIZE];
    PSECURITY_DESCRIPTOR found = NULL;
    PACL before = NULL;
    PACL after = NULL;
    bool set = to_path(wide, path) &&
               has_worked(GetNamedSecurityInfoW(wide, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION,
                                                NULL, NULL, &before, NULL, &found)) &&
               has_worked(SetEntriesInAclW(1, &entry, before, &after)) &&
               has_worked(SetNamedSecurityInfoW(wide, SE_FILE_OBJECT, DACL_SECURITY_INFORMATION,
                                                NULL, NULL, after, NULL));
    LocalFree(after);
    LocalFree(found);
    return set;
}

bool sandbox_open_folders(struct sandbox *sandbox, int slot, struct launch launch)
{
    sandbox->role = launch.role;
    if (launch.role != ROLE_PROGRAM) {
        return (sandbox->token != NULL || make_low_token(&sandbox->token)) &&
               string_list_add(&sandbox->opened, launch.folder) &&
               set_label(launch.folder, LOW_LABEL);
    }
    /* A container may write where it is named, whatever the label. So its folder is not labelled
     * low, and stays closed to the interpreters that run beside it. */
    PSID *container = &sandbox->container.AppContainerSid;
    bool going = (*container != NULL || make_container(slot, container)) &&
                 string_list_add(&sandbox->opened, launch.folder) &&
                 set_rights(launch.folder, *container, MAY_CHANGE);
    for (char **path = launch.readable; going && path != NULL && *path != NULL; path++) {
        going = string_list_add(&sandbox->opened, *path) && set_rights(*path, *container, MAY_READ);
    }
    return going;
}

void sandbox_close_folders(struct sandbox *sandbox)
{
    /* This fails only where the program has changed its own folder, which harms no other. */
    int error = errno;
    for (size_t i = 0; i < sandbox->opened.count; i++) {
        const char *path = sandbox->opened.items[i];
        (void)(sandbox->role == ROLE_PROGRAM
                   ? set_rights(path, sandbox->container.AppContainerSid, 0)
                   : set_label(path, MEDIUM_LABEL));
    }
    string_list_free(&sandbox->opened);
    errno = error;
}

void sandbox_free(struct sandbox *sandbox, int slot)
{
    close_if_open(&sandbox->token);
    if (sandbox->container.AppContainerSid != NULL) {
        wchar_t name[PROFILE_NAME_SIZE];
        delete_container(slot, name);
        FreeSid(sandbox->container.AppContainerSid);
    }
}
