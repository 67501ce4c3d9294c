@echo off
rem Finds a Python and hands over to tools\launch.py. Plain ASCII with CRLF line ends: cmd misreads anything else.
rem No bracketed blocks: a bracket in the folder's name would end one early.
setlocal DisableDelayedExpansion
title fengyun
if not exist "%~dp0tools\launch.py" goto packed

set "FOUND="
call :try py -3
call :try python
call :try python3
for /d %%D in ("%LOCALAPPDATA%\Programs\Python\Python3*") do call :try "%%~D\python.exe"
if not defined FOUND goto missing

%FOUND% "%~dp0tools\launch.py" %*
if "%errorlevel%"=="0" exit /b 0
goto stop

:try
if defined FOUND exit /b
%* -c "import sys; sys.exit(sys.version_info < (3, 11) or sys.maxsize < 2**32)" <nul >nul 2>nul
if "%errorlevel%"=="0" set FOUND=%*
exit /b

rem These two messages have no Python to print them, so PowerShell unescapes their Chinese.
:packed
echo Extract the whole zip file first, then run this file from the extracted folder.
powershell -NoProfile -Command "[regex]::Unescape('\u8bf7\u5148\u628a\u6574\u4e2a\u538b\u7f29\u5305\u89e3\u538b\u51fa\u6765\uff08\u53f3\u952e\uff0c\u5168\u90e8\u89e3\u538b\u7f29\uff09\uff0c\u518d\u5230\u89e3\u538b\u51fa\u7684\u6587\u4ef6\u5939\u91cc\u53cc\u51fb\u672c\u6587\u4ef6\u3002')" 2>nul
goto stop

:missing
echo No 64-bit Python 3.11 or later was found. Install one from python.org, with "Add python.exe to PATH".
powershell -NoProfile -Command "[regex]::Unescape('\u6ca1\u6709\u627e\u5230 64 \u4f4d\u7684 Python 3.11 \u6216\u66f4\u65b0\u7684\u7248\u672c\u3002\u8bf7\u5230 python.org \u4e0b\u8f7d\u5b89\u88c5\uff0c\u52fe\u9009 Add python.exe to PATH\uff0c\u518d\u53cc\u51fb\u672c\u6587\u4ef6\u3002')" 2>nul

:stop
pause
exit /b 1
