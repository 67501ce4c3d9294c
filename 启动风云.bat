@echo off
rem Finds a Python and hands over to tools\launch.py. Saved as UTF-8 without a BOM, with CRLF line ends.
rem No bracketed blocks: a bracket in the folder's name would end one early.
chcp 65001 >nul
setlocal DisableDelayedExpansion
title 风云 fengyun
if not exist "%~dp0tools\launch.py" goto packed

set "FOUND="
call :try py -3
call :try python
call :try python3
for /d %%D in ("%LOCALAPPDATA%\Programs\Python\Python3*") do call :try "%%~D\python.exe"
if not defined FOUND goto missing

set "LAN="
echo 按 1：只在这台电脑上用；按 2：手机也用。不按的话，4 秒后照 1 启动...
choice /c 12 /n /t 4 /d 1 >nul
if "%errorlevel%"=="2" set "LAN=--lan"
%FOUND% "%~dp0tools\launch.py" %LAN% %*
if "%errorlevel%"=="0" exit /b 0
echo 没能启动，或中途退出了，原因见上面...
goto stop

:try
if defined FOUND exit /b
%* -c "import sys; sys.exit(sys.version_info < (3, 11) or sys.maxsize < 2**32)" <nul >nul 2>nul
if "%errorlevel%"=="0" set FOUND=%*
exit /b

:packed
echo 请先把整个压缩包解压出来（右键，全部解压缩），再到解压出的文件夹里双击本文件...
goto stop

:missing
echo 没有找到 64 位的 Python 3.11 或更新的版本...
echo 请到 python.org 下载安装，勾选 Add python.exe to PATH，装好后再双击本文件...

:stop
pause
exit /b 1
