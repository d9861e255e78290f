@echo off
rem Installs the app into .venv, with the extras named in the first argument, such as "test,lint".
rem It does nothing if all of that is already there.
setlocal
cd /d "%~dp0.."
set "extras=%~1"
set "stamp=.venv\installed-%extras%"
set "target=."
if defined extras set "target=.[%extras%]"
set "new_enough=import sys; sys.exit(sys.version_info < (3, 14))"
if not exist .venv\Scripts\pip.exe goto find
.venv\Scripts\python.exe -c "%new_enough%" >nul 2>&1
if "%errorlevel%"=="0" goto install

:find
rem python.org's installer puts only py on the path, and conda only python.
set "version="
if defined PYTHON goto check
set /p preferred=<.python-version
set "PYTHON=py"
set "version=-%preferred%"
call py %version% -c "%new_enough%" >nul 2>&1
if "%errorlevel%"=="0" goto check
set "version="
call py -c "%new_enough%" >nul 2>&1
if not "%errorlevel%"=="0" set "PYTHON=python"

:check
set "PYTHON=%PYTHON:"=%"
call "%PYTHON%" %version% -c "%new_enough%" >nul 2>&1
if not "%errorlevel%"=="0" goto no_python
call "%PYTHON%" %version% -m venv --clear .venv
if not "%errorlevel%"=="0" exit /b 1

:install
if not exist "%stamp%" goto pip
.venv\Scripts\python.exe -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:], False))" pyproject.toml "%stamp%"
if "%errorlevel%"=="0" exit /b 0

:pip
echo Installing into .venv. The first time takes a minute or two.>&2
.venv\Scripts\python.exe -m pip install --quiet --editable "%target%" >&2
if not "%errorlevel%"=="0" exit /b 1
rem On a processor without AVX2, polars warns that it is about to crash.
.venv\Scripts\python.exe -W error::RuntimeWarning -c "import polars" 2>nul
if not "%errorlevel%"=="0" .venv\Scripts\python.exe -m pip install --quiet "polars[rtcompat]" >&2
copy /y pyproject.toml "%stamp%" >nul
exit /b 0

:no_python
echo Softmax GUI needs Python 3.14 or newer. Install it, or set PYTHON to its path.>&2
exit /b 1
