@echo off
rem Windows' ./workbook: finds Visual Studio, installs what is missing, builds what is stale, and
rem runs the workbook. Everything that this script prints goes to standard error.
rem No path stands inside brackets here, since a ")" in it would end them.
setlocal DisableDelayedExpansion
set "root=%~dp0"
set "root=%root:~0,-1%"

rem CMake misreads some characters in a path, so it gets a junction with a plain name instead. The
rem file .link remembers the junction, and a new file shows whether that still leads here.
set "special="
for /f "tokens=2 delims=#[];&'$" %%A in ("x%root%x") do set "special=1"
if not defined special goto have_root
set "link=none"
if exist "%root%\.link" set /p link=<"%root%\.link"
set "probe=.link-%RANDOM%"
>"%root%\%probe%" echo here
if exist "%link%\%probe%" goto have_link
if exist "%root%\build\set-up" del "%root%\build\set-up"
set "link=%ProgramData%\opencl-workbook-%RANDOM%%RANDOM%"
mklink /J "%link%" "%root%" >nul 2>nul
>"%root%\.link" echo %link%
if not exist "%link%\%probe%" set "link=%root%"
:have_link
del "%root%\%probe%"
set "root=%link%"
:have_root
set "conda=%root%\.conda"
set "build=%root%\build"
if defined WORKBOOK_BUILD_DIR set "build=%WORKBOOK_BUILD_DIR%"

if /i "%VSCMD_ARG_TGT_ARCH%"=="x64" goto have_compiler
set "installer=%ProgramFiles(x86)%\Microsoft Visual Studio\Installer"
if not exist "%installer%\vswhere.exe" goto no_studio
set "studio="
pushd "%installer%"
for /f "delims=" %%P in ('.\vswhere.exe -latest -products * -version 17.0 -requires Microsoft.VisualStudio.Component.VC.Tools.x86.x64 -property installationPath') do set "studio=%%P"
popd
if not defined studio goto no_studio
set "VSCMD_START_DIR=%CD%"
call "%studio%\VC\Auxiliary\Build\vcvars64.bat" >nul
if errorlevel 1 goto no_studio
:have_compiler

set "micromamba=micromamba"
if exist "%LOCALAPPDATA%\micromamba\micromamba.exe" set "micromamba=%LOCALAPPDATA%\micromamba\micromamba.exe"
if defined MAMBA_EXE set "micromamba=%MAMBA_EXE%"

rem An environment counts only once its stamp is written. micromamba keeps what it has downloaded,
rem so an interrupted set-up goes on from there.
for %%F in ("%root%\environment.yml") do set "edition=%%~zF-%%~tF"
set "edition=%edition::=-%"
set "edition=%edition:/=-%"
if exist "%conda%\main\set-up %edition%" goto have_conda
call "%micromamba%" --version >nul 2>nul
if errorlevel 1 goto no_micromamba
if exist "%build%\set-up" del "%build%\set-up"
>&2 echo The workbook will install PoCL and its other needs into .conda. It takes a few minutes.
if exist "%conda%\main" rmdir /s /q "%conda%\main"
call "%micromamba%" create --yes --override-channels --channel conda-forge --prefix "%conda%\main" --file "%root%\environment.yml" >&2
if errorlevel 1 goto no_environment
>"%conda%\main\set-up %edition%" echo done
:have_conda

rem Oclgrind is only a debugger for kernels, so the workbook starts even if this fails.
if not "%~1"=="debug" goto have_debugger
if exist "%conda%\oclgrind\set-up" goto have_debugger
if exist "%conda%\oclgrind" rmdir /s /q "%conda%\oclgrind"
call "%micromamba%" create --quiet --yes --override-channels --channel conda-forge --prefix "%conda%\oclgrind" oclgrind >&2
if errorlevel 1 echo The workbook continues without Oclgrind, its debugger for kernels. To try again, delete .conda\oclgrind. 1>&2
if not exist "%conda%\oclgrind" mkdir "%conda%\oclgrind"
>"%conda%\oclgrind\set-up" echo done
:have_debugger

rem Naming the driver here needs no entry in the registry, and so no administrator.
set "PATH=%conda%\main\Library\bin;%conda%\main;%conda%\oclgrind\Library\bin;%PATH%"
if not defined OCL_ICD_FILENAMES set "OCL_ICD_FILENAMES=%conda%\main\Library\bin\pocl.dll"
rem Ninja recognises the compiler's list of headers by its words.
set "VSLANG=1033"

if not exist "%build%" mkdir "%build%"
if exist "%build%\set-up" goto configured
>&2 echo Setting up the workbook. This takes a few minutes, once.
if exist "%build%\CMakeCache.txt" del "%build%\CMakeCache.txt"
call cmake -S "%root%" -B "%build%" -G Ninja -DCMAKE_C_COMPILER=cl -DCMAKE_CXX_COMPILER=cl "-DWORKBOOK_CONDA=%conda:\=/%" >"%build%\build.log" 2>&1
if errorlevel 1 goto no_build
>"%build%\set-up" echo done
:configured
call cmake --build "%build%" --target workbook >"%build%\build.log" 2>&1
if errorlevel 1 goto no_build
"%build%\bin\workbook.exe" %*
exit /b %errorlevel%

:no_studio
>&2 echo workbook: it needs the C++ tools of Visual Studio 2022 or later. Run this, and start again:
>&2 echo     winget install Microsoft.VisualStudio.2022.BuildTools --override "--wait --passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"
exit /b 2

:no_micromamba
>&2 echo workbook: it sets up PoCL with micromamba. Run this, open a new terminal, and start again:
>&2 echo     winget install Mamba.Micromamba
exit /b 2

:no_environment
>&2 echo workbook: micromamba could not install them. When you have fixed the error above, start again.
exit /b 2

:no_build
if exist "%build%\set-up" del "%build%\set-up"
type "%build%\build.log" >&2
>&2 echo workbook: the build failed. docs\student\setup-windows.md has the usual causes.
exit /b 2
